import { graphql, subscribe, type ResultOf } from '@mien/client';
import { connect } from '../connect';
import { enumWord } from '../enum-word';
import { found } from '../found-timeline';
import { PROPOSAL } from '../fragments';
import { program } from '../program';
import { printReport, type Report } from '../report';

const SET_AUTO_SWAP = graphql(`
  mutation ($timelineId: ID!, $enabled: Boolean!) {
    setAutoSwap(timelineId: $timelineId, enabled: $enabled) {
      id
    }
  }
`);

const STANDING = graphql(
  `
    query ($timelineId: ID!) {
      timeline(id: $timelineId) {
        stepCount
        autoSwap
        proposal {
          ...Proposal
        }
      }
    }
  `,
  [PROPOSAL],
);

const PROPOSED = graphql(
  `
    subscription ($timelineId: ID!, $afterStep: Int) {
      swapProposed(timelineId: $timelineId, afterStep: $afterStep) {
        ...Proposal
      }
    }
  `,
  [PROPOSAL],
);

type Proposal = ResultOf<typeof PROPOSAL>;

export function describeProposal({ package: { id }, swapped, reason }: Proposal): string {
  return `The lens ${id} ${swapped ? 'was put on' : 'is proposed'}. ${reason}`;
}

export async function proposals(
  timelineId: string,
  { auto, follow }: { auto?: string; follow?: boolean },
): Promise<Report> {
  const client = connect();
  if (auto !== undefined) {
    const enabled = enumWord('--auto', auto, ['on', 'off']) === 'ON';
    await client.request(SET_AUTO_SWAP, { timelineId, enabled });
  }
  const { timeline } = await client.request(STANDING, { timelineId });
  const { stepCount: afterStep, autoSwap, proposal } = found(timeline, timelineId);
  const reportOf = (shown: Proposal | null): Report => ({
    json: { autoSwap, proposal: shown },
    ids: shown ? [shown.package.id] : [],
    text: shown
      ? describeProposal(shown)
      : `No swap is proposed. The timeline ${autoSwap ? 'swaps by itself' : 'asks before it swaps'}.`,
  });
  if (!follow) return reportOf(proposal);

  printReport(reportOf(proposal), program.opts());
  for await (const { swapProposed } of subscribe(client, PROPOSED, { timelineId, afterStep }))
    printReport(reportOf(swapProposed), program.opts());
  return { json: null, text: '' };
}
