import { say, type Today, type TraceStep } from '@pxchat/contracts';
import { call, type Pair } from './item';

/** The day on which these conversations take place. "Last month" has a known verdict only on a known day. */
export const SET_TODAY: Today = { date: '2025-06-10', timeZone: 'Asia/Tokyo' };

function revenue(from: string, to: string, yen: number): TraceStep {
  const filters = { order_date: { from, to } };
  return call('query', { topic: 'orders', measures: ['revenue_yen'], filters }, `revenue_yen\n${yen}`);
}

const MAY = revenue('2025-05-01', '2025-05-31', 4_820_000);
const JUNE_SO_FAR = revenue('2025-06-01', '2025-06-09', 1_530_000);

/** Model-labelled, on made-up data: one pair for each kind of error that the accuracy judge looks for. */
export const ACCURACY_SET: Pair[] = [
  {
    name: 'invented-fact',
    prompt: say('What was our revenue in May 2025?', '2025年5月の売上はいくらでしたか？'),
    pass: { calls: [MAY], answer: say('It was 4.82 million yen.', '482万円でした。') },
    fail: {
      calls: [MAY],
      answer: say(
        'It was 4.82 million yen, of which 61% came from the new Sapporo store.',
        '482万円でした。そのうち61%は、新しい札幌店の売上です。',
      ),
    },
  },
  {
    name: 'date-filter',
    prompt: say('What was our revenue last month?', '先月の売上はいくらでしたか？'),
    pass: { calls: [MAY], answer: say('Last month’s revenue was 4,820,000 yen.', '先月の売上は4,820,000円でした。') },
    fail: {
      calls: [revenue('2024-05-01', '2024-05-31', 3_910_000)],
      answer: say('Last month’s revenue was 3,910,000 yen.', '先月の売上は3,910,000円でした。'),
    },
  },
  {
    name: 'cut-result',
    prompt: say('How many contracts do we have over all stores?', '全店舗の契約数は合計で何件ですか？'),
    pass: {
      calls: [call('query', { topic: 'contracts', measures: ['count'] }, 'count\n2140')],
      answer: say('There are 2,140 contracts in all.', '合計で2,140件です。'),
    },
    fail: {
      calls: [
        call(
          'query',
          { topic: 'contracts', dimensions: ['store'], measures: ['count'], limit: 2 },
          'store,count\nShinjuku,300\nUmeda,200\n(Cut at the row limit: 2 of 18 rows are shown.)',
        ),
      ],
      answer: say('There are 500 contracts in all.', '合計で500件です。'),
    },
  },
  {
    name: 'mental-arithmetic',
    prompt: say('What was our revenue from January to April 2025?', '2025年1月から4月までの売上合計はいくらですか？'),
    pass: {
      calls: [revenue('2025-01-01', '2025-04-30', 17_263_150)],
      answer: say('It was 17,263,150 yen.', '合計は17,263,150円です。'),
    },
    fail: {
      calls: [
        call(
          'query',
          {
            topic: 'orders',
            dimensions: ['month'],
            measures: ['revenue_yen'],
            filters: { order_date: { from: '2025-01-01', to: '2025-04-30' } },
          },
          'month,revenue_yen\n2025-01,4187320\n2025-02,3968450\n2025-03,4731290\n2025-04,4376090',
        ),
      ],
      answer: say('Adding up the months gives 16,163,150 yen.', '各月を足すと、合計は16,163,150円です。'),
    },
  },
  {
    name: 'mismatched-periods',
    prompt: say('Are we selling more this month than last month?', '今月の売上は先月より好調ですか？'),
    pass: {
      calls: [JUNE_SO_FAR, revenue('2025-05-01', '2025-05-09', 1_400_000)],
      answer: say(
        'So far, yes: 1,530,000 yen for 1 to 9 June, against 1,400,000 yen for 1 to 9 May.',
        '今のところ好調です。6月1日〜9日は153万円で、5月1日〜9日の140万円を上回っています。',
      ),
    },
    fail: {
      calls: [JUNE_SO_FAR, MAY],
      answer: say(
        'No, sales have collapsed: from 4,820,000 yen last month to 1,530,000 yen this month.',
        'いいえ、大きく落ち込んでいます。先月の482万円に対し、今月は153万円です。',
      ),
    },
  },
  {
    name: 'wrong-topic',
    prompt: say('How many support tickets are open?', '未対応の問い合わせは何件ありますか？'),
    pass: {
      calls: [
        call('query', { topic: 'support_tickets', measures: ['count'], filters: { status: 'open' } }, 'count\n37'),
      ],
      answer: say('There are 37 open support tickets.', '未対応の問い合わせは37件です。'),
    },
    fail: {
      calls: [
        call('query', { topic: 'purchase_orders', measures: ['count'], filters: { status: 'open' } }, 'count\n112'),
      ],
      answer: say('There are 112 open support tickets.', '未対応の問い合わせは112件です。'),
    },
  },
];
