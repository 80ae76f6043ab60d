#!/usr/bin/env node
// The aireadme command of the npm package. It starts the binary in the package
// for this platform. Hooks start that binary themselves, and never come here.
'use strict'

const { spawn } = require('node:child_process')
const { readFileSync } = require('node:fs')
const { constants } = require('node:os')
const process = require('node:process')

/**
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  process.stderr.write(`aireadme: ${problem}\n`)
  process.stderr.write('hint: install the dependencies again on this machine, with the optional ones\n')
  if (process.argv[2] !== 'hook') process.exit(2)
  // Agents refuse a tool call whose hook fails, and show only this reply, at the start of a conversation.
  const event = readFileSync(0, 'utf8')
  if (event.includes('"hook_event_name":"SessionStart"') && !event.includes('"compact"')) {
    const systemMessage = `aireadme is not installed, so no rules are delivered or enforced: ${problem}.`
    process.stdout.write(`${JSON.stringify({ systemMessage })}\n`)
  }
  process.exit(0)
}

/** @returns {string} */
function findBinary() {
  const name = `@aireadme/${process.platform}-${process.arch}`
  try {
    return require.resolve(`${name}/aireadme${process.platform === 'win32' ? '.exe' : ''}`)
  } catch {
    return fail(`the package ${name}, which holds the binary for this platform, is not installed`)
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' })
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => {
    // On Windows the console has told the binary, and kill would end it at once.
    if (process.platform !== 'win32') child.kill(signal)
  })
}
child.on('error', error => fail(`the binary cannot be started: ${error.message}`))
child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status))
