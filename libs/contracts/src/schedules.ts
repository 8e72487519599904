import { z } from 'zod';
import { Id, MessageSchema, Name, Time } from './common';

function isTimeZone(timeZone: string): boolean {
  try {
    // Intl also takes offsets such as +09:00, which Temporal does not.
    return /^[A-Z]/i.test(new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

export const Weekday = z.enum(['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday']);
export type Weekday = z.infer<typeof Weekday>;

/** When a schedule is due. */
export const Recurrence = z.strictObject({
  frequency: z.enum(['daily', 'weekdays', 'weekly']),
  weekday: Weekday.nullable().describe('The day of a weekly schedule'),
  time: z.string().regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'Write the local time as HH:MM, such as 02:30'),
  timeZone: Name.refine(isTimeZone, 'Name an IANA time zone, such as Asia/Tokyo'),
});
export type Recurrence = z.infer<typeof Recurrence>;

export const NewSchedule = Recurrence.extend({
  suite: Name,
  preset: Name,
  weekday: Recurrence.shape.weekday.default(null),
  enabled: z.boolean().default(true),
});
export type NewSchedule = z.infer<typeof NewSchedule>;

export const ScheduleEdit = Recurrence.extend({ enabled: z.boolean() }).partial();
export type ScheduleEdit = z.infer<typeof ScheduleEdit>;

/** What became of one due day. */
export const Firing = z
  .object({
    localDate: z.iso.date(),
    at: Time,
    status: z.enum(['started', 'skipped', 'blocked']),
    reason: MessageSchema.nullable(),
    runId: Id.nullable(),
  })
  .meta({ id: 'Firing' });
export type Firing = z.infer<typeof Firing>;

export const Schedule = z
  .object({
    id: Id,
    suite: z.string(),
    preset: z.string(),
    ...Recurrence.shape,
    enabled: z.boolean(),
    nextRunAt: Time.nullable(),
    firings: z.array(Firing).describe('The last 20 due days, newest first'),
  })
  .meta({ id: 'Schedule' });
export type Schedule = z.infer<typeof Schedule>;

export const ScheduleQuery = z.strictObject({ suite: Name.optional(), preset: Name.optional() });
export type ScheduleQuery = z.infer<typeof ScheduleQuery>;
