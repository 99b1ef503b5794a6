import { graphql } from '@mien/client';
import { AXES } from '@mien/lens';
import { connect } from '../connect';
import { AXIS_VALUES } from '../fragments';
import { readSmallFile } from '../read-file';
import type { Report } from '../report';
import { table } from '../table';

const CALIBRATE = graphql(
  `
    mutation ($lensId: ID!, $name: String! = "file", $text: String, $save: Boolean!) {
      calibrateLens(lensId: $lensId, name: $name, text: $text, save: $save) {
        before {
          ...Axes
        }
        after {
          ...Axes
        }
        checks {
          scenario
          signal
          expected
          before
          after
        }
        package {
          id
        }
      }
    }
  `,
  [AXIS_VALUES],
);

const verdict = (met: boolean): string => (met ? 'met' : 'MISSED');

export async function calibrate(
  lensId: string,
  path: string | undefined,
  { dryRun }: { dryRun?: boolean },
): Promise<Report> {
  const file = path === undefined ? {} : readSmallFile(path);
  const json = (await connect().request(CALIBRATE, { lensId, ...file, save: !dryRun }))
    .calibrateLens;
  const { checks, before, after } = json;
  const [was, is] = (['before', 'after'] as const).map(
    (when) => checks.filter((check) => check[when]).length,
  );
  const outcome = json.package
    ? `Saved as the lens ${json.package.id}.`
    : was === is
      ? 'No other sensitivity meets more, so the lens stays as it is.'
      : 'Nothing was saved.';
  const text = [
    table(checks, {
      before: (check) => verdict(check.before),
      after: (check) => verdict(check.after),
      wanted: ({ expected, signal }) => `${expected ? '' : 'no '}${signal}`,
      scenario: ({ scenario }) => scenario,
    }),
    table([...AXES], {
      learnedDelta: (axis) => axis,
      before: (axis) => before[axis].toFixed(2),
      after: (axis) => after[axis].toFixed(2),
    }),
    `Of ${checks.length} checks, ${was} were met and now ${is} are. ${outcome}`,
  ].join('\n\n');
  return { json, ids: [json.package?.id ?? lensId], text };
}
