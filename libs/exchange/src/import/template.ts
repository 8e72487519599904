import { LIMITS } from '@pxchat/contracts';
import { BadValue, invalid } from '../problems';

/** A prompt with `{{column}}` in it. It is filled once, so braces in a cell stay as they are. */
export class Template {
  /** Text and column names in turn. */
  private readonly parts: string[];
  readonly columns: string[];

  constructor(text: string) {
    this.parts = text.split(/\{\{([^{}]*)\}\}/).map((part, index) => (index % 2 ? part.trim() : part));
    this.columns = [...new Set(this.parts.filter((_, index) => index % 2))];
    if (this.columns.length === 0) {
      throw invalid(
        'The template names no column. Write each as {{column}}.',
        'テンプレートに列がありません。列は {{列名}} の形で書いてください。',
      );
    }
  }

  /** Null where every column is empty. */
  fill(valueOf: (column: string) => string | null): string | null {
    const values = new Map(this.columns.map((column) => [column, valueOf(column)]));
    if (values.values().every((value) => value === null)) return null;
    const parts = this.parts.map((part, index) => (index % 2 ? (values.get(part) ?? '') : part));
    if (parts.reduce((length, part) => length + part.length, 0) <= LIMITS.textChars) return parts.join('');
    throw new BadValue(
      `The template makes a prompt of more than ${LIMITS.textChars} characters.`,
      `テンプレートから作ったプロンプトが ${LIMITS.textChars} 文字を超えています。`,
    );
  }
}
