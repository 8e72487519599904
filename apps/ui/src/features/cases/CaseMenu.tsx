import { Menu } from '@mantine/core';
import type { Case } from '@pxchat/contracts';
import { IconCopy, IconCornerDownRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api, casePath, read, useAction, useCommonText } from '../../shared';
import { DeleteItem, RowMenu } from '../../shared/form';
import { nextTurnPath } from './paths';
import { useText } from './texts';

interface CaseMenuProps {
  slug: string;
  of: Pick<Case, 'caseKey' | 'scenarioKey'>;
  isInHeader?: boolean;
  onDeleted: () => void;
}

export function CaseMenu({ slug, of: { caseKey, scenarioKey }, isInHeader, onDeleted }: CaseMenuProps): ReactNode {
  const t = useText();
  const common = useCommonText();
  const navigate = useNavigate();
  const params = { path: { slug, caseKey } };
  const duplicate = useAction(() => read(api.POST('/api/suites/{slug}/cases/{caseKey}/duplicate', { params })), {
    done: t('duplicated'),
    onSuccess: (copy) => void navigate(casePath(slug, copy.caseKey)),
  });
  const remove = useAction(() => api.DELETE('/api/suites/{slug}/cases/{caseKey}', { params }), {
    done: common('deleted'),
    onSuccess: onDeleted,
  });
  return (
    <RowMenu isInHeader={isInHeader} name={caseKey}>
      <Menu.Item leftSection={<IconCopy size={16} />} onClick={() => duplicate.mutate()}>
        {t('duplicate')}
      </Menu.Item>
      {scenarioKey && (
        <Menu.Item
          component={Link}
          to={nextTurnPath(slug, scenarioKey)}
          leftSection={<IconCornerDownRight size={16} />}
        >
          {t('addNextTurn')}
        </Menu.Item>
      )}
      <DeleteItem
        question={common('deleteTitle', { name: caseKey })}
        consequence={t('deleteLead')}
        onDelete={remove.mutate}
      />
    </RowMenu>
  );
}
