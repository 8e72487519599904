import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { dueDay, nextDueDay } from './calendar';

const daily = (time, timeZone) => ({ frequency: 'daily', weekday: null, time, timeZone });
const schedule = (recurrence, dueAfter = '2020-01-01T00:00:00Z') => ({ recurrence, enabled: true, dueAfter });

function upcoming(recurrence, from, count) {
  let at = new Date(from);
  return Array.from({ length: count }, () => (at = nextDueDay(recurrence, at).at).toISOString().slice(0, 16));
}

test('a time that the clocks skip is due once, an hour later', () => {
  const recurrence = daily('02:30', 'America/New_York');
  expect(upcoming(recurrence, '2027-03-13T00:00Z', 3)).toEqual([
    '2027-03-13T07:30',
    '2027-03-14T07:30',
    '2027-03-15T06:30',
  ]);
  expect(dueDay(schedule(recurrence), new Date('2027-03-14T07:30Z')).localDate).toBe('2027-03-14');
});

test('a time that the clocks repeat is due once, and both triggers stand for one day', () => {
  const recurrence = daily('01:30', 'America/New_York');
  expect(upcoming(recurrence, '2027-11-06T00:00Z', 3)).toEqual([
    '2027-11-06T05:30',
    '2027-11-07T05:30',
    '2027-11-08T06:30',
  ]);
  for (const at of ['05:30', '06:30', '07:30'])
    expect(dueDay(schedule(recurrence), new Date(`2027-11-07T${at}Z`)).localDate).toBe('2027-11-07');
});

test('weekdays in Tokyo are Tokyo’s weekdays', () => {
  const recurrence = { ...daily('08:00', 'Asia/Tokyo'), frequency: 'weekdays' };
  expect(upcoming(recurrence, '2027-01-07T00:00Z', 2)).toEqual(['2027-01-07T23:00', '2027-01-10T23:00']);
});

test('after downtime only the latest day is due, and nothing from before the schedule was enabled', () => {
  const weekly = { ...daily('09:00', 'UTC'), frequency: 'weekly', weekday: 'monday' };
  const now = new Date('2027-02-03T00:00Z');
  expect(dueDay(schedule(weekly), now).localDate).toBe('2027-02-01');
  expect(dueDay(schedule(weekly, '2027-02-02T00:00:00Z'), now)).toBeNull();
  expect(dueDay({ ...schedule(weekly), enabled: false }, now)).toBeNull();
});

test('a daily schedule is due on each local day once, in any zone and across any change of the clocks', async () => {
  const zones = fc.constantFrom(
    'America/New_York',
    'America/Santiago',
    'America/Nuuk',
    'Australia/Lord_Howe',
    'Europe/London',
    'Asia/Kathmandu',
  );
  const times = fc.constantFrom('00:00', '00:30', '01:30', '02:00', '02:15', '23:30');
  const starts = fc.constantFrom(
    '2027-03-11',
    '2027-03-25',
    '2027-04-01',
    '2027-09-02',
    '2027-09-30',
    '2027-10-28',
    '2027-11-04',
  );
  await fc.assert(
    fc.property(zones, times, starts, (zone, time, start) => {
      const recurrence = daily(time, zone);
      let due = nextDueDay(recurrence, new Date(start));
      for (let i = 0; i < 5; i++) {
        const next = nextDueDay(recurrence, due.at);
        expect(Date.parse(next.localDate) - Date.parse(due.localDate)).toBe(86_400_000);
        expect(dueDay(schedule(recurrence), next.at)).toEqual(next);
        due = next;
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
