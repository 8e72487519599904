import { type Dispatcher, EnvHttpProxyAgent } from 'undici';

/** The connections of this process. The caller's signal is the one deadline. */
export const dispatcher: Dispatcher = new EnvHttpProxyAgent({
  // A proxy cannot reach a server on this machine's loopback.
  noProxy: `${process.env.no_proxy ?? process.env.NO_PROXY ?? ''},localhost,127.0.0.1,[::1]`,
  headersTimeout: 0,
  bodyTimeout: 0,
});
