import type { RunSettings, Selection, VariantChoice } from '@pxchat/contracts';
import type { ReactNode } from 'react';
import { useFormat } from './format';
import { Facts } from './layout';
import { useCommonText } from './texts';

/** What a preset has saved. What it leaves out shows as the default, or not at all. */
export function SettingsSummary({ settings }: { settings: RunSettings }): ReactNode {
  const t = useCommonText();
  const format = useFormat();

  const cases = (selection: Selection | undefined): string => {
    if (selection?.by === 'explicit') return t('settings.chosen', { count: selection.caseKeys.length });
    const { tags = [], isReleaseCritical, caseType, workflowStatus, ...texts } = selection?.filter ?? {};
    const terms = [
      ...tags,
      isReleaseCritical !== undefined && `${isReleaseCritical ? '' : '≠ '}${t('releaseCritical')}`,
      caseType && t(`caseType.${caseType}`),
      workflowStatus && t(`workflow.${workflowStatus}`),
      ...Object.values(texts),
    ].filter((term) => typeof term === 'string');
    return terms.length > 0 ? t('settings.filtered', { filter: format.list(terms) }) : t('settings.allActive');
  };
  const variant = ({ agent = t('default'), branch, version, model }: VariantChoice): string =>
    [branch ? `${agent}@${branch}` : agent, version && `v${version}`, model && `(${model})`].filter(Boolean).join(' ');

  const { variants = [{}], mode = 'scenario', lang = 'auto', grading = 'rubric', samples = 1, budgetUsd } = settings;
  const minPassRate = settings.gate?.minPassRate;
  return (
    <Facts
      items={[
        [t('settings.cases'), cases(settings.selection)],
        [t('settings.agents'), format.list(variants.map(variant))],
        [t('mode'), t(`mode.${mode}`)],
        [t('language'), t(`lang.${lang}`)],
        [t('samples'), format.number(samples)],
        [t('grading'), t(`grading.${grading}`)],
        [t('judge'), settings.judge],
        [t('criteria'), settings.criteria],
        [
          t('releaseGate'),
          minPassRate === undefined ? null : t('settings.minPassRate', { rate: format.percent(minPassRate) }),
        ],
        [t('settings.budget'), budgetUsd && format.usd(budgetUsd)],
      ]}
    />
  );
}
