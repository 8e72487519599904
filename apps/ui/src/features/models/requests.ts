import type { ConnectionTest, ModelRole } from '@pxchat/contracts';
import { api, read } from '../../shared';

export function testModel(name: string): Promise<ConnectionTest> {
  return read(api.POST('/api/models/{name}/test', { params: { path: { name } } }));
}

export async function setDefault(role: ModelRole, model: string | null): Promise<void> {
  await api.PUT('/api/model-defaults/{role}', { params: { path: { role } }, body: { model } });
}
