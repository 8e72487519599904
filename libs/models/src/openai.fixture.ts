// What `openai` is in tests. Jest cannot redirect an import for one importer alone, as the build does.
import { type ClientOptions, OpenAI } from 'openai/client';
import ChatClient from './chat-client';

export { AzureOpenAI } from 'openai/azure';

export default class extends ChatClient {
  get responses(): OpenAI['responses'] {
    return new OpenAI(this.options as ClientOptions).responses;
  }
}
