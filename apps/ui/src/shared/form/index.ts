// Apart from `shared/index.ts`, so that the form library loads only on pages that have a form.
export { useEditor, type Editor } from './editor';
export { JsonField, More, NumberField, Segments } from './fields';
export { Form, FormColumns, FormDialog, SaveBar } from './Form';
export { DeleteItem, EditItem, RowMenu } from './RowMenu';
export { NeedsRole } from './NeedsRole';
export { ShownOnce } from './ShownOnce';
