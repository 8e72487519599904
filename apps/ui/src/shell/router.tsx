import { createBrowserRouter, Navigate, type RouteObject } from 'react-router';
import { Crashed, NotFound } from './ErrorPages';
import { Root, Workspace } from './Layout';
import { SignInPage } from './SignIn';

const features = import.meta.glob<RouteObject[]>('../features/*/routes.tsx', { eager: true, import: 'routes' });

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: Crashed,
    HydrateFallback: () => null,
    children: [
      { path: '/', element: <Navigate to="/evals" replace /> },
      { path: '/evals/sign-in', Component: SignInPage },
      {
        Component: Workspace,
        children: [
          { ErrorBoundary: Crashed, children: [...Object.values(features).flat(), { path: '*', Component: NotFound }] },
        ],
      },
    ],
  },
]);
