import type { INestApplication } from '@nestjs/common';
import { packageVersion } from '@pxchat/config';
import { z } from 'zod';

/** Client generators ignore `propertyNames`, so a record over an enum becomes an object with those keys. */
function spellOutKeys({ jsonSchema: schema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  const keys = typeof schema.propertyNames === 'object' ? schema.propertyNames.enum : undefined;
  if (!keys) return;
  schema.properties = Object.fromEntries(keys.map((key) => [key, schema.additionalProperties]));
  schema.additionalProperties = false;
  delete schema.propertyNames;
}

/** Many OpenAPI tools do not know the Unicode class of control characters. */
function portable(pattern: string): string {
  const controls = String.raw`\x00-\x1f\x7f-\x9f`;
  return pattern.replaceAll('\\P{Cc}', `[^${controls}]`).replaceAll('\\p{Cc}', controls);
}

/** A named schema with defaults reads differently as input, so there it gets a name of its own. */
function toOpenApi(
  schema: unknown,
  { schemaType: io }: { schemaType: 'input' | 'output' },
): { schema: object; components: Record<string, object> } {
  const suffix = io === 'input' ? 'Input' : '';
  const wrapped = z.toJSONSchema(z.object({ it: schema as z.ZodType }), {
    io,
    unrepresentable: 'any',
    override: spellOutKeys,
  });
  const { properties, $defs = {} } = JSON.parse(JSON.stringify(wrapped), (key, value: unknown) =>
    key === '$ref'
      ? `${String(value)}${suffix}`
      : key === 'pattern' && typeof value === 'string'
        ? portable(value)
        : value,
  ) as { properties: { it: object }; $defs?: Record<string, { id?: string }> };
  const components = Object.entries($defs).map(([name, { id, ...definition }]) => [name + suffix, definition]);
  return { schema: properties.it, components: Object.fromEntries(components) };
}

export async function openApiDocument(app: INestApplication): Promise<object> {
  const { DocumentBuilder, SwaggerModule } = await import('@nestjs/swagger');
  const head = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('PXChat Evals')
    .setVersion(packageVersion())
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'API key' })
    .addSecurityRequirements('bearer')
    .build();
  return SwaggerModule.createDocument(app, head, {
    standardSchemaConverter: toOpenApi,
    operationIdFactory: (controller, method) => `${controller.replace(/Controller$/, '')}_${method}`,
  });
}
