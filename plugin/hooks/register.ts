// The Mod carries events to the aireadme binary and its questions to a lighter
// model. It decides and stores nothing, and whatever fails here changes nothing.

import type { EngineInterface, Register, SessionMessage, ToolCallResult } from 'claude-code'
import type { Answer, Event, Message, Reply, Wants } from './protocol.ts'

/** What is switched on. It is asked for once a turn, so that `trust` takes effect with the next. */
let surveyed: Promise<Wants> | undefined
/** The last message that the secretary has read. */
let reviewed: string | undefined
/** The reviews so far. Each builds on the notes of the one before. */
let reviews = Promise.resolve()

async function send($: EngineInterface, event: Event, answer?: Answer): Promise<Reply> {
  try {
    const [session, cwd, root] = await Promise.all([$.session.id(), $.session.cwd(), $.session.root()])
    const stdin = JSON.stringify({ ...event, session, cwd, root, answer })
    // Not in the project, where Windows would look for the program first.
    const { stdout } = await $.process.run(['aireadme', 'hook', 'claude-mod'], { stdin, cwd: $.plugin.root })
    const reply = JSON.parse(stdout || '{}') as Reply
    if (reply.notice) $.ui.log(reply.notice)
    return reply
  } catch {
    return {} // the start hook tells the user of a missing binary
  }
}

/** Puts the reply's question to its model, and sends the event with the answer if one comes. */
async function followUp($: EngineInterface, { question }: Reply, event: Event): Promise<Reply | undefined> {
  if (!question) return undefined
  const { memo, ...request } = question
  const result = await $.model.complete(request).catch(() => undefined)
  return result?.isAnswered ? send($, event, { text: result.text, memo }) : undefined
}

function wants($: EngineInterface): Promise<Wants> {
  surveyed ??= send($, { event: 'survey' }).then(reply => reply.wants ?? {})
  return surveyed
}

/** Gives an event to the binary as a command hook would get it, and returns the reason for a refusal. */
async function refusalOf($: EngineInterface, payload: object): Promise<string | undefined> {
  try {
    const env = { CLAUDE_PROJECT_DIR: await $.session.root() }
    const stdin = JSON.stringify(payload)
    const { stdout } = await $.process.run(['aireadme', 'hook', 'claude'], { stdin, env, cwd: $.plugin.root })
    const reply = JSON.parse(stdout || '{}') as { hookSpecificOutput?: { permissionDecisionReason?: string } }
    return reply.hookSpecificOutput?.permissionDecisionReason
  } catch {
    return undefined // the start hook tells the user of a missing binary
  }
}

function withContext<R extends ToolCallResult>(result: R, context: string | undefined): R {
  if (!context || result.deny !== undefined) return result
  return { ...result, context: [...(result.context ?? []), context] }
}

function withoutResults({ role, text, toolUses }: SessionMessage): Message {
  return { role, text, calls: toolUses.map(({ tool, input, isError }) => ({ tool, input, failed: isError === true })) }
}

async function review($: EngineInterface, rows: SessionMessage[]): Promise<void> {
  const fresh = rows.slice(rows.findIndex(row => row.uuid === reviewed) + 1)
  const reply = await send($, { event: 'review', messages: fresh.map(withoutResults) })
  if (await followUp($, reply, { event: 'review', messages: [] })) reviewed = rows.at(-1)?.uuid
}

export const register: Register = on => {
  on('turn.start', ($, e, next) => {
    if (e.agentId === undefined) surveyed = undefined
    return next(e)
  })

  // This is not in hooks.json, since a release that does not know an event there drops all of the file's hooks.
  on('classic.PreSkillShellCommand', async ($, e, next) => {
    const block = await refusalOf($, e)
    return block ? { block } : next(e)
  })

  on('prompt.compose', async ($, e, next) => {
    const composed = await next(e)
    if (!(await wants($)).compose) return composed
    const { sections } = await send($, { event: 'compose', sections: composed.sections.map(s => s.text) })
    return { sections: composed.sections.map((s, i) => ({ ...s, text: sections?.[i] ?? s.text })) }
  })

  // The command hooks and the user's permissions come after this, and judge the corrected command.
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    if (!(await wants($)).commands) return next(e)
    const event: Event = { event: 'call', tool: e.tool, input: e }
    const reply = await followUp($, await send($, event), event)
    if (!reply?.command) return next(e)
    return withContext(await next({ ...e, command: reply.command }), reply.context)
  })

  on('tool.call', { tool: ['Write', 'Edit'] }, async ($, e, next) => {
    if (!(await wants($)).writes) return next(e)
    const before = await send($, { event: 'call', tool: e.tool, input: e })
    const result = await next(e)
    if (result.deny !== undefined || result.isError) return result
    return withContext(result, (await followUp($, before, { event: 'result', tool: e.tool, input: e }))?.context)
  })

  on('turn.complete', async ($, e, next) => {
    if (e.agentId === undefined && (await wants($)).review) {
      const rows = await $.session.messages({ last: 500 })
      if (Array.isArray(rows)) reviews = reviews.then(() => review($, rows))
      // The user need not wait for the notes, but a headless run must.
      $.session.waitUntil(reviews, { label: 'aireadme secretary' })
    }
    return next(e)
  })
}
