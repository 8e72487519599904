import { applyDecorators, RequestMapping, RequestMethod } from '@nestjs/common';
import { OMNI_OPERATIONS, type OmniCommand, type OmniOperation, Refusal, type RefusalCode } from '@pxchat/contracts';
import { Endpoint } from '../http/endpoint';

/** Gives a method the route, role and reply that the contracts list for a command. */
export function Operation(command: OmniCommand): MethodDecorator {
  const { method, path, role, summary, returns, status }: OmniOperation = OMNI_OPERATIONS[command];
  return applyDecorators(
    RequestMapping({ method: RequestMethod[method], path }),
    Endpoint(role, summary, returns, { status }),
  );
}

/** Omni's clients match status codes exactly, and some of its codes differ from the native API's. */
export async function recoded<T>(work: Promise<T>, codes: Partial<Record<RefusalCode, RefusalCode>>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(codes[error.code] ?? error.code, error.text, error.problems) : error;
  }
}

/** A request that is well formed but cannot be done: 422. */
export function blocked(en: string, ja: string): Refusal {
  return new Refusal('blocked', { en, ja });
}
