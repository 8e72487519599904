// `Markdown` and `TextDiff` are imported from their own files, so that their libraries load only where they are used.
export { read, upload } from '@pxchat/client';
export { RoleButton, useCan, useIdentity } from './access';
export { useAction, useConfirm, useConfirmDiscard, useUnsavedGuard } from './actions';
export { api } from './api';
export * from './badges';
export { ErrorAlert, Loaded } from './errors';
export { useFormat } from './format';
export { defineTexts, useLanguage, useSay } from './i18n';
export * from './layout';
export * from './queries';
export * from './routing';
export * from './runs';
export { SettingsSummary } from './SettingsSummary';
export { CodeBlock, PlainText } from './text';
export { useCommonText } from './texts';
export * from './url';
