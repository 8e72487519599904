import type { SentSignal } from '@pxchat/contracts';

type Handler = (signal: SentSignal) => void;

declare global {
  interface Window {
    pxchat: { onSignal(name: string, handler: Handler): () => void };
    webkit?: { messageHandlers?: { pxchatSignal?: { postMessage(message: unknown): void } } };
    PXChatSignalBridge?: { postMessage(json: string): void };
  }
}

/** What the page does for each signal name. It starts empty: every reaction is the host's. */
const reactions = new Map<string, Set<Handler>>();
const delivered = new Set<string>();

function onSignal(name: string, handler: Handler): () => void {
  const handlers = reactions.get(name) ?? new Set();
  reactions.set(name, handlers.add(handler));
  return () => void handlers.delete(handler);
}

export function offerSignals(): void {
  window.pxchat = { onSignal };
  window.dispatchEvent(new Event('pxchat:ready'));
}

/** Hands a signal to every kind of host, once. A receiver that throws keeps it from no other. */
export function deliver(signal: SentSignal): void {
  if (delivered.has(signal.id)) return;
  delivered.add(signal.id);
  const message = { type: 'pxchat.signal', signal };
  const receivers: Handler[] = [
    ...(reactions.get(signal.name) ?? []),
    (detail) => window.dispatchEvent(new CustomEvent('pxchat:signal', { detail })),
    () => window.webkit?.messageHandlers?.pxchatSignal?.postMessage(message),
    () => window.PXChatSignalBridge?.postMessage(JSON.stringify(message)),
    // Any origin will do, because the server's frame-ancestors policy has already decided who can be the parent.
    () => window.parent !== window && window.parent.postMessage(message, '*'),
  ];
  for (const receive of receivers) {
    try {
      receive(structuredClone(signal));
    } catch (error) {
      reportError(error);
    }
  }
}
