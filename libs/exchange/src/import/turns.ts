import { isRecord } from '../formats/source';
import { BadValue } from '../problems';
import { toStructure, toText } from './values';

const MAX_TURNS = 1000;

export interface Conversation {
  /** One record for each thing that the user says. */
  turns: Record<string, unknown>[];
  /** Messages of other roles, such as a system prompt, which belongs to the agent. */
  others: unknown[];
}

/** Reads a list of prompts, of records, or of chat messages, in which a reply is the reference for its turn. */
export function readConversation(value: unknown): Conversation {
  const items = typeof value === 'string' && value.trimStart().startsWith('[') ? toStructure(value) : value;
  const conversation: Conversation = { turns: [], others: [] };
  for (const item of Array.isArray(items) ? items : []) {
    const last = conversation.turns.at(-1);
    if (!isRecord(item)) {
      conversation.turns.push({ prompt: item });
    } else if (!('role' in item && 'content' in item)) {
      conversation.turns.push({ ...item });
    } else {
      const { role, content, ...rest } = item;
      const speaker = toText(role)?.toLowerCase();
      if (speaker === 'user') conversation.turns.push({ ...rest, prompt: content });
      else if (speaker === 'assistant' && last && !last.expected) last.expected = content;
      else conversation.others.push(item);
    }
  }
  if (conversation.turns.length > 0 && conversation.turns.length <= MAX_TURNS) return conversation;
  throw new BadValue(
    `This must be a list of 1 to ${MAX_TURNS} turns. If the column means something else, pass --map metadata=COLUMN.`,
    `1〜${MAX_TURNS} 件のターンのリストにしてください。別の意味の列なら --map metadata=列名 を指定してください。`,
  );
}
