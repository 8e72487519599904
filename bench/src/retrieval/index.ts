import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { count, ms, ratio, startTable } from '../report';
import { prepareGrep } from './grep';
import { prepareSearch } from './search';

/** The tools that agents search with, called directly. */
export async function retrieval(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'pxchat-bench-'));
  try {
    const grepRow = startTable('grep over 2,000 files of 20 MB in all', ['Pattern', 'The tool', 'GNU grep', 'Ratio']);
    for (const { name, toolMs, gnuMs } of await prepareGrep(join(scratch, 'sources'))()) {
      grepRow(name, ms(toolMs), ms(gnuMs), ratio(toolMs / gnuMs));
    }
    const searchRow = startTable('ragSearch on the embedded Postgres', ['Passages', 'Keywords', 'Fused with vectors']);
    for (const passages of [1000, 100_000]) {
      const { keywordsMs, fusedMs } = await (await prepareSearch(join(scratch, `${passages}`), passages))();
      searchRow(count(passages), ms(keywordsMs), ms(fusedMs));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
}
