import type { Register } from '.';

export const register: Register = () => undefined;
