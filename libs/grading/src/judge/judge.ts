import { type Criteria, type RunLanguage, say, type Today } from '@pxchat/contracts';
import {
  addCosts,
  addTokens,
  type CallControl,
  type ModelClient,
  type ModelReply,
  type ModelRequest,
  probe,
  userMessage,
} from '@pxchat/models';
import { z } from 'zod';
import { languageOf } from '../gates/language';
import { NO_OPINION, type Opinion, type Source, type Subject, subjectOf } from '../subject';
import { isGrounded, materialOf } from './material';
import { type JudgeGrading, methodOf } from './methods';
import { readVerdict } from './verdict';

const ATTEMPTS = 3;
const PROBE = subjectOf('What is two plus two?', 'Two plus two is four.', { expected: 'Four' });

interface JudgeOptions {
  grading: JudgeGrading;
  criteria: Criteria;
  judge: ModelClient;
  today: Today;
  lang: RunLanguage;
}

/** All that the judge said in public, tool calls as their JSON, so that one reader sees every verdict in it. */
function rawReplyOf({ message }: ModelReply): string {
  return message.content
    .flatMap((part) => {
      if (part.type === 'toolCall') return JSON.stringify(part.arguments);
      return part.type === 'text' ? part.text : [];
    })
    .join('\n');
}

function spentOn(replies: ModelReply[]): Pick<Opinion, 'tokens' | 'costUsd' | 'ms'> {
  return {
    tokens: replies.map(({ tokens }) => tokens).reduce(addTokens),
    costUsd: replies.map(({ costUsd }) => costUsd).reduce(addCosts),
    ms: replies.reduce((total, { ms }) => total + ms, 0),
  };
}

export function createJudge({ grading, criteria, judge, today, lang }: JudgeOptions): Source {
  const method = methodOf(grading, criteria, today);
  const schema = z.toJSONSchema(method.reply, { io: 'input' });
  const output = { name: 'give_verdict', description: 'Gives your verdict on the answer.', schema };

  function requestFor({ case: { prompt } }: Subject, material: string, fault?: string): ModelRequest {
    const language = { ja: 'Japanese', en: 'English', auto: 'the language of the question' }[
      languageOf(prompt) ?? lang
    ];
    const correction = fault
      ? ` Your last reply could not be used: it ${fault}. Give one JSON object and nothing else.`
      : '';
    const content = `${material}\n\nGrade the answer. Write the rationale in ${language}.${correction}`;
    return { context: { systemPrompt: method.instructions, messages: [userMessage(content)] }, output };
  }

  async function opinionOn(subject: Subject, control: CallControl): Promise<Opinion> {
    const material = materialOf(subject);
    const replies: ModelReply[] = [];
    const opinion = (said: Partial<Opinion>): Opinion => ({
      ...NO_OPINION,
      ...spentOn(replies),
      ungrounded: !isGrounded(subject),
      rawReply: replies.map(rawReplyOf).findLast(Boolean) ?? null,
      ...said,
    });

    let fault: string | undefined;
    while (replies.length < ATTEMPTS) {
      const reply = await judge.complete(requestFor(subject, material, fault), control);
      replies.push(reply);
      // The client has already retried whatever was worth retrying.
      if (reply.failure) return opinion({ failure: reply.failure });
      const reading = readVerdict(rawReplyOf(reply), method.reply, material);
      if ('judgement' in reading) return opinion(reading.judgement);
      fault = reading.fault;
    }
    const message = `The judge gave no usable verdict in ${ATTEMPTS} tries. Its last reply ${fault}.`;
    return opinion({ failure: { message, transient: false } });
  }

  return {
    opinionOn,
    probe: (signal) => probe(judge, requestFor(PROBE, materialOf(PROBE)), signal),
    objection: say('The judge failed the answer.', 'ジャッジが不合格と判定しました。'),
  };
}
