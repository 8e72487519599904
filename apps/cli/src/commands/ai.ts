import { addGroup } from '../omni/generate';
import type { Register } from '.';

export const register: Register = (program, cli) => {
  addGroup(program.command('ai').description('The conversations of evals, as in Omni’s CLI'), cli, {
    'ai conversation-detail': { show: ({ messages }) => messages.map(({ role, text }) => `[${role}]\n${text}\n`) },
  });
};
