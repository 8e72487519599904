"""Points most generated requests at things that exist, so that they get past the 404."""

import json
import os
import random

import schemathesis

SEEDS = json.loads(os.environ["PXCHAT_FUZZ_SEEDS"])
SHARE_SEEDED = 0.85
chance = random.Random(1)


def seed(values, seeds):
    for name in values if isinstance(values, dict) else ():
        if name in seeds and chance.random() < SHARE_SEEDED:
            values[name] = seeds[name]


@schemathesis.hook
def before_call(ctx, case, kwargs):
    segments = case.operation.path.split("/")
    # A path parameter means what the segment before it says.
    in_path = {
        name.strip("{}"): SEEDS["after"][before]
        for before, name in zip(segments, segments[1:])
        if name.startswith("{") and before in SEEDS["after"]
    }
    seed(case.path_parameters, {**in_path, **SEEDS["named"]})
    seed(case.query, SEEDS["named"])
    seed(case.body, SEEDS["named"])
    # These would rightly turn every later answer into a 401 or a 503.
    if (case.path_parameters or {}).get("id") == SEEDS["ownKeyId"]:
        case.path_parameters["id"] = SEEDS["after"]["keys"]
    if isinstance(case.body, dict) and case.body.get("evalsPaused") is True:
        case.body["evalsPaused"] = False
