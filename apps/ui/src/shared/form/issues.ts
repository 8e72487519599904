import type { z } from 'zod';
import { useLanguage } from '../i18n';
import { useText } from './texts';

/** Words a schema's complaint for someone filling in a form; zod's own messages are written for programmers. */
export function useIssueText(): (issue: z.core.$ZodIssue) => string {
  const t = useText();
  const language = useLanguage();
  return (issue) => {
    switch (issue.code) {
      case 'invalid_type':
        if (issue.input === undefined || issue.input === null) return t('required');
        if (issue.expected === 'record') return t('json');
        return issue.expected === 'int' ? t('wholeNumber') : t('number');
      case 'too_small':
        if (issue.origin === 'string') return t('required');
        if (issue.origin === 'array') return t('chooseOne');
        return t(issue.inclusive ? 'atLeast' : 'above', { limit: Number(issue.minimum) });
      case 'too_big': {
        const limit = Number(issue.maximum);
        if (issue.origin === 'string') return t('tooLong', { limit });
        return t(issue.origin === 'array' ? 'tooMany' : 'atMost', { limit });
      }
      case 'invalid_format':
        if (!issue.input?.trim()) return t('required');
        if (issue.format === 'url') return t('url');
        return language === 'en' ? `${issue.message}.` : t('invalid');
      default:
        return t('invalid');
    }
  };
}
