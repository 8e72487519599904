import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  type OmniValidation,
  type OmniValidationQuery,
  Refusal,
  say,
  type Setup,
  type YamlBundle,
  type YamlDeletion,
  type YamlQuery,
  type YamlWrite,
} from '@pxchat/contracts';
import { found, Store, type VersionRow } from '@pxchat/store';
import { mapValues } from 'es-toolkit';
import { SetupsService } from '../agents/setups.service';
import type { Caller } from '../http/endpoint';
import { filePath, toFiles, withFile, withoutFile } from './setup-files';

/** Writes to different files of one setup do not conflict, so one that loses the race starts over this many times. */
const WRITE_ATTEMPTS = 20;

function checksum(text: string): string {
  return hash('sha256', text);
}

function fileOf(setup: Setup, fileName: string): string | undefined {
  return new Map(Object.entries(toFiles(setup))).get(fileName);
}

function bundle(version: number, files: Record<string, string>, withChecksums = true): YamlBundle {
  return { files, version, ...(withChecksums && { checksums: mapValues(files, checksum) }) };
}

/** A setup's main line or branch, as files. */
@Injectable()
export class YamlService {
  constructor(
    private readonly store: Store,
    private readonly setups: SetupsService,
  ) {}

  async read(modelId: string, { branchId, fileName, includeChecksums = false }: YamlQuery): Promise<YamlBundle> {
    const { setup, version } = (await this.line(modelId, branchId)).latest;
    if (fileName === undefined) return bundle(version, toFiles(setup), includeChecksums);
    const text = found(fileOf(setup, fileName), say('file', 'ファイル'), fileName);
    return bundle(version, { [fileName]: text }, includeChecksums);
  }

  write(
    modelId: string,
    { branchId, fileName, yaml, previousChecksum }: YamlWrite,
    caller: Caller,
  ): Promise<YamlBundle> {
    return this.edit(modelId, branchId, caller, (setup) => {
      if (previousChecksum === undefined || previousChecksum === checksum(fileOf(setup, fileName) ?? '')) {
        return withFile(setup, fileName, yaml);
      }
      throw new Refusal(
        'conflict',
        say(
          `"${fileName}" has changed since that checksum. Read it again, and redo your change.`,
          `「${fileName}」はそのチェックサムの後に変更されています。読み込み直してから、もう一度変更してください。`,
        ),
      );
    });
  }

  async remove(modelId: string, { branchId, fileName }: YamlDeletion, caller: Caller): Promise<{ success: true }> {
    await this.edit(modelId, branchId, caller, (setup) => withoutFile(setup, fileName));
    return { success: true };
  }

  async validate(modelId: string, { branchId, limit }: OmniValidationQuery): Promise<OmniValidation> {
    const { latest } = await this.line(modelId, branchId);
    const { valid, issues } = await this.setups.validate(latest.agentId, { setup: latest.setup });
    return {
      valid,
      issues: issues.slice(0, limit).map(({ severity, message, path }) => ({
        message: message.en,
        severity,
        is_warning: severity === 'warning',
        yaml_path: filePath(latest.setup, path),
      })),
    };
  }

  private async edit(
    modelId: string,
    branchId: string | undefined,
    caller: Caller,
    change: (setup: Setup) => Record<string, unknown>,
  ): Promise<YamlBundle> {
    for (let attempt = 1; ; attempt++) {
      const { branch, latest } = await this.line(modelId, branchId);
      const edit = { branch, version: latest.version, setup: change(latest.setup) };
      try {
        const { version, setup } = await this.setups.save(latest.agentId, edit, caller);
        return bundle(version, toFiles(setup));
      } catch (error) {
        if (!(error instanceof Refusal && error.code === 'conflict') || attempt === WRITE_ATTEMPTS) throw error;
      }
    }
  }

  /** A branch is a model too, so its id may stand in the path. */
  private async line(modelId: string, branchId?: string): Promise<{ branch?: string; latest: VersionRow }> {
    const { agents } = this.store;
    const own = await agents.branchById(modelId);
    const agent = await agents.get(own?.agentId ?? modelId);
    const wanted = branchId ?? own?.id;
    const branch = wanted === undefined ? null : await agents.branch(agent.id, wanted);
    return { branch: branch?.id, latest: await agents.latest(agent.id, branch) };
  }
}
