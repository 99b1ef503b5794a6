// Writes the generated files. With --check it writes nothing, and fails if one is out of date.
import { minifyIntrospection, outputIntrospectionFile } from '@gql.tada/internal';
import { schema } from '@mien/api';
import { emotionProfileSchema, packageFileShape } from '@mien/lens';
import { scenarioFileShape } from '@mien/tuning';
import { introspectionFromSchema, printSchema } from 'graphql';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { commandsPage, graphqlPage, settingsPage, toolsPage } from './reference';

function jsonSchemaOf(shape: z.ZodType): string {
  return JSON.stringify(z.toJSONSchema(shape, { io: 'input' }), null, 2);
}

const root = dirname(createRequire(import.meta.url).resolve('#package'));

const files = {
  'docs/reference/graphql.generated.md': graphqlPage(),
  'docs/reference/cli.generated.md': commandsPage(),
  'docs/reference/settings.generated.md': settingsPage(),
  'docs/reference/mcp.generated.md': toolsPage(),
  'schema/schema.graphql': printSchema(schema),
  'schema/package.schema.json': jsonSchemaOf(packageFileShape),
  'schema/emotion-profile.schema.json': jsonSchemaOf(emotionProfileSchema),
  'schema/scenarios.schema.json': jsonSchemaOf(scenarioFileShape),
  'libs/client/src/schema.generated.ts': outputIntrospectionFile(
    minifyIntrospection(introspectionFromSchema(schema)),
    {
      fileType: '.d.ts',
      shouldPreprocess: true,
    },
  ),
};

for (const [name, content] of Object.entries(files)) {
  const [path, text] = [join(root, name), `${content.trimEnd()}\n`];
  if (existsSync(path) && readFileSync(path, 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run "npm run schema".`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
