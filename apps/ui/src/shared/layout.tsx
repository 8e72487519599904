import { Anchor, Box, Breadcrumbs, Button, EmptyState, Group, Paper, Stack, Table, Text, Title } from '@mantine/core';
import type { PaperProps, TableProps } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type Icon, IconFilterOff } from '@tabler/icons-react';
import { type AriaAttributes, Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './shared.module.css';
import { useCommonText } from './texts';

export function usePageTitle(title: string): void {
  useDocumentTitle(`${title} · PXChat Evals`);
}

interface PageProps {
  title: string;
  description?: ReactNode;
  /** The pages above this one. */
  parents?: { label: string; to: string }[];
  badges?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, parents, badges, actions, children }: PageProps): ReactNode {
  usePageTitle(title);
  return (
    <Stack gap="md">
      <Group justify="space-between" align="flex-end" gap="sm" mb={4}>
        <Box miw={0} flex="1 1 320px">
          {parents && (
            <Breadcrumbs fz="xs" mb={6} separatorMargin={6}>
              {parents.map(({ label, to }) => (
                <Anchor key={to} component={Link} to={to} c="dimmed">
                  {label}
                </Anchor>
              ))}
            </Breadcrumbs>
          )}
          <Group gap="xs">
            <Title order={1} miw={0} mr={4}>
              {title}
            </Title>
            {badges}
          </Group>
          {description && (
            <Text component="div" size="sm" c="dimmed" mt={4}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

interface SectionProps extends PaperProps, AriaAttributes {
  id?: string;
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** Lets a table reach the edges. */
  flush?: boolean;
  children: ReactNode;
}

/** A card of a page. */
export function Section({ title, description, actions, flush, children, ...props }: SectionProps): ReactNode {
  return (
    <Paper component="section" aria-label={title} withBorder className={classes.section} {...props}>
      {title && (
        <Box px="md" pt="md" pb={flush ? 'xs' : 0}>
          <div className={classes.heading}>
            <Title order={2}>{title}</Title>
            {actions && <Group gap="xs">{actions}</Group>}
            {description && (
              <Text size="xs" c="dimmed">
                {description}
              </Text>
            )}
          </div>
        </Box>
      )}
      <Box p={flush ? 0 : 'md'}>{children}</Box>
    </Paper>
  );
}

interface DataTableProps extends TableProps {
  label: string;
  /** Below this width the table scrolls sideways inside its card. */
  minWidth?: number;
  /**
   * On a phone, each row wraps instead. A cell marked `data-wide` takes a line of its own, `data-rest` the line beside
   * a checkbox, and `data-grow` what its line leaves. `data-label` stands in for the hidden heading.
   */
  wraps?: boolean;
  columns: ReactNode[];
}

/** A table whose children are its rows. */
export function DataTable({ label, minWidth = 720, wraps, columns, children, ...props }: DataTableProps): ReactNode {
  return (
    <div className={classes.scroller} data-wraps={wraps} role="group" aria-label={label} tabIndex={0}>
      <Table miw={minWidth} aria-label={label} highlightOnHover {...props}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column, index) => (
              <Table.Th key={index}>{column}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </div>
  );
}

/** Labelled values. Those that are null or undefined are left out. */
export function Facts({ items }: { items: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className={classes.facts}>
      {items
        .filter(([, value]) => value !== null && value !== undefined)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** One headline number. */
export function Figure({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <div>
      <Text size="xs" c="dimmed" fw={500}>
        {label}
      </Text>
      <div className={classes.figure}>{value}</div>
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </div>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  /** What to do next. */
  description: string;
  children?: ReactNode;
}

export function Empty({ icon: EmptyIcon, title, description, children }: EmptyProps): ReactNode {
  return (
    <EmptyState
      size="sm"
      py={40}
      px="md"
      withIndicatorBackground
      styles={{ description: { maxWidth: 520, marginInline: 'auto' } }}
      icon={<EmptyIcon stroke={1.5} />}
      title={title}
      description={description}
    >
      {children && (
        <EmptyState.Actions mt={8} style={{ justifyContent: 'center' }}>
          {children}
        </EmptyState.Actions>
      )}
    </EmptyState>
  );
}

/** The empty state of a filtered list. */
export function NoMatch(): ReactNode {
  const t = useCommonText();
  return (
    <Empty icon={IconFilterOff} title={t('noMatch')} description={t('noMatchLead')}>
      <Button component={Link} to={{ search: '' }} variant="default">
        {t('clearFilters')}
      </Button>
    </Empty>
  );
}
