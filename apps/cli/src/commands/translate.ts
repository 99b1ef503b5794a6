import { graphql } from '@mien/client';
import { percent } from '@mien/faults';
import { connect } from '../connect';
import { refused, type Report } from '../report';

const TRANSLATE = graphql(`
  mutation ($lensId: ID!, $profile: String!) {
    translateLens(lensId: $lensId, profile: $profile) {
      __typename
      ... on LensTranslated {
        error
        copiedError
        package {
          id
          lens {
            origin {
              profileHash
              parent {
                id
              }
            }
          }
        }
      }
      ... on TranslationRefused {
        message
        bestError
      }
    }
  }
`);

export async function translate(lensId: string, profile: string): Promise<Report> {
  const json = (await connect().request(TRANSLATE, { lensId, profile })).translateLens;
  if (json.__typename === 'TranslationRefused') return refused(json);
  const { id } = json.package;
  const text = `Saved as the lens ${id}. It gets ${percent(json.error, 1)} of the signals wrong, where the same numbers copied get ${percent(json.copiedError, 1)}.`;
  return { json, ids: [id], text };
}
