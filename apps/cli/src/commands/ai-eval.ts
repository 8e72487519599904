import { Id } from '@pxchat/contracts';
import { findAgent } from '../omni/branch-commands';
import { addGroup } from '../omni/generate';
import type { Register } from '.';

export const register: Register = (program, cli) => {
  addGroup(program.command('ai-eval').description('Prompt sets and their runs, as in Omni’s CLI'), cli, {
    'ai-eval prompt-sets-create': {
      async prepare({ body }, api) {
        const agent = body.model_id;
        if (typeof agent === 'string' && !Id.safeParse(agent).success) body.model_id = (await findAgent(api, agent)).id;
      },
    },
  });
};
