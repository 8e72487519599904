import type { RouteObject } from 'react-router';
import { page } from '../../shared';

export const routes: RouteObject[] = [page('/internals/models', async () => (await import('./ModelsPage')).ModelsPage)];
