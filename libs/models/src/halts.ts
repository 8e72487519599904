import { say } from '@pxchat/contracts';
import { Halt } from './call';
import type { Fault } from './faults';

/** The halt for a fault that every call to the endpoint `name` would meet. */
export function haltFor(name: string, { kind, message }: Fault): Halt {
  if (kind === 'auth' || kind === 'forbidden') {
    return new Halt({
      code: 'auth',
      message: say(
        `"${name}" did not accept the API key. Set a valid key and try again. (${message})`,
        `「${name}」が API キーを受け付けませんでした。有効なキーを設定して、やり直してください。（${message}）`,
      ),
    });
  }
  if (kind === 'quota' || kind === 'rate-limit') {
    return new Halt({
      code: 'quota',
      message: say(
        `The quota of "${name}" is used up. Raise it with the provider, or wait until it resets. (${message})`,
        `「${name}」の利用上限に達しました。プロバイダー側で上限を引き上げるか、リセットされるまでお待ちください。（${message}）`,
      ),
    });
  }
  return new Halt({
    code: 'outage',
    message: say(
      `"${name}" is down or cannot be reached. Try again once it is back. (${message})`,
      `「${name}」が停止しているか、接続できません。復旧してから、やり直してください。（${message}）`,
    ),
  });
}
