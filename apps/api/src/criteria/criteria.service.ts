import { Injectable } from '@nestjs/common';
import {
  type CriteriaSet,
  type CriteriaSetEdit,
  type JudgeCheck,
  type JudgeCheckRequest,
  type FrozenModel,
  type NewCriteriaSet,
  Refusal,
  say,
} from '@pxchat/contracts';
import { changeCriteria, runJudgeCheck } from '@pxchat/grading';
import { freezeGrading, today, Workspace } from '@pxchat/runs';
import { Store } from '@pxchat/store';

@Injectable()
export class CriteriaService {
  constructor(
    private readonly workspace: Workspace,
    private readonly store: Store,
  ) {}

  list(): Promise<CriteriaSet[]> {
    return this.store.criteria.list();
  }

  get(name: string): Promise<CriteriaSet> {
    return this.store.criteria.get(name);
  }

  async create({ name, from, criteria = {} }: NewCriteriaSet): Promise<CriteriaSet> {
    const base = await this.store.criteria.get(from);
    return this.store.criteria.save({ name, isDefault: false, criteria: changeCriteria(base.criteria, criteria) });
  }

  change(name: string, { criteria = {}, ...changes }: CriteriaSetEdit): Promise<CriteriaSet> {
    return this.store.transaction('criteria', async () => {
      const before = await this.store.criteria.get(name);
      const after = await this.store.criteria.save({
        ...before,
        ...changes,
        criteria: changeCriteria(before.criteria, criteria),
      });
      for (const { suiteId, id, settings } of await this.store.presets.list()) {
        if (settings.criteria !== before.name || after.name === before.name) continue;
        await this.store.presets.change(suiteId, id, { settings: { ...settings, criteria: after.name } });
      }
      return after;
    });
  }

  remove(name: string): Promise<void> {
    return this.store.transaction('criteria', async () => {
      const set = await this.store.criteria.get(name);
      if (set.isDefault) {
        throw new Refusal(
          'conflict',
          say(
            'The default set cannot be deleted. Make another the default first.',
            '既定の基準は削除できません。先に別の基準を既定にしてください。',
          ),
        );
      }
      const user = (await this.store.presets.list()).find(({ settings }) =>
        [set.name, set.id].includes(settings.criteria ?? ''),
      );
      if (user) {
        throw new Refusal(
          'conflict',
          say(
            `The preset "${user.name}" uses this set. Change the preset first.`,
            `プリセット「${user.name}」がこの基準を使用しています。先にプリセットを変更してください。`,
          ),
        );
      }
      await this.store.criteria.remove(set.id);
    });
  }

  async checkJudge(request: JudgeCheckRequest, signal: AbortSignal): Promise<JudgeCheck> {
    const { criteria, judge } = await freezeGrading(this.workspace, request);
    const client = await this.workspace.models.open(judge as FrozenModel);
    return runJudgeCheck({ grading: request.grading, criteria, judge: client, today: today() }, { signal });
  }
}
