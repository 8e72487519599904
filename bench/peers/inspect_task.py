"""The benchmark's work for Inspect AI: one answer and one model-graded verdict for each case."""

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, csv_dataset
from inspect_ai.scorer import model_graded_qa
from inspect_ai.solver import generate


@task
def cases(file: str) -> Task:
    return Task(
        dataset=csv_dataset(file, FieldSpec(input="question", target="answer")),
        solver=generate(),
        scorer=model_graded_qa(model="openai-api/bench/judge"),
    )
