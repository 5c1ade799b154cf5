/** Starts an ACP agent, for a conversation or for a sign-in. */
import path from 'node:path';
import { PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import * as z from 'zod';
import { version } from '../../../package.json';
import { AgentError, type AgentSession, type SessionOptions, type SignIn } from '../agent';
import type { AgentHost } from '../agentHost';
import { AgentProcess, type Launch } from '../process/agentProcess';
import { handshake } from '../process/handshake';
import type { Program } from '../../base/programs/findProgram';
import { AcpConnection, AcpRequestError } from './acpConnection';
import { initializeResponse, type InitializeResponse } from './acpMessages';
import { openSession } from './openSession';
import type { AcpDefinition } from './presets';
import { AcpSession } from './acpSession';

export interface Installation {
  definition: AcpDefinition;
  program: Program;
  host: AgentHost;
  /** Outlives a launch. It holds the method that the user last signed in by, for agents that forget on exit. */
  memory: { signedInBy?: string };
}

/** Long enough for a person to sign in with a browser. */
const SIGN_IN_MS = 5 * 60_000;

export function launchAcp(installation: Installation, options: SessionOptions): Promise<AgentSession> {
  const { host, memory } = installation;
  return connect(installation, { cwd: options.cwd }, options.signal, async (connection, initialized) => {
    const signInFailure = (reason: string) => describeSignIn(installation, initialized, options.cwd, reason);
    const open = () => openSession(connection, initialized, options, host.log);
    const signInAgain = async (error: unknown) => {
      const methodId = memory.signedInBy;
      if (!(error instanceof AcpRequestError && error.needsSignIn) || methodId === undefined) throw error;
      memory.signedInBy = undefined;
      await connection.request('authenticate', { methodId }, z.unknown()).catch(() => Promise.reject(error));
      const opened = await open();
      memory.signedInBy = methodId;
      return opened;
    };
    try {
      return new AcpSession(connection, host, await open().catch(signInAgain), signInFailure);
    } catch (error) {
      throw error instanceof AcpRequestError && error.needsSignIn ? signInFailure(error.reason) : error;
    }
  });
}

async function connect<T>(
  { definition: { name, args = [] }, program, host }: Installation,
  where: Pick<Launch, 'cwd' | 'sparesChildren'>,
  signal: AbortSignal | undefined,
  steps: (connection: AcpConnection, initialized: InitializeResponse) => Promise<T>,
): Promise<T> {
  const agent = await AgentProcess.start({ name, program, args, ...where }, host);
  const connection = new AcpConnection(agent, host.timeouts.requestMs);
  return handshake(agent, signal, async () => {
    const initialized = await connection.request(
      'initialize',
      {
        protocolVersion: PROTOCOL_VERSION,
        clientInfo: { name: 'drbot', title: 'DrBot', version },
        clientCapabilities: {
          fs: { readTextFile: false, writeTextFile: false },
          terminal: false,
          auth: { terminal: true },
          // Otherwise the Claude adapter writes its remarks into the answer.
          session: { notices: {} },
        },
      },
      initializeResponse,
    );
    if (initialized.protocolVersion !== PROTOCOL_VERSION) {
      const versions = `version ${initialized.protocolVersion} of ACP, and DrBot version ${PROTOCOL_VERSION}`;
      throw new AgentError('failed', `${name} speaks ${versions}. Update the older of the two.`);
    }
    return steps(connection, initialized);
  });
}

function describeSignIn(
  installation: Installation,
  { authMethods }: InitializeResponse,
  cwd: string,
  reason: string,
): AgentError {
  const { definition, program, memory } = installation;
  const authenticate = (methodId: string) =>
    connect(installation, { cwd, sparesChildren: true }, undefined, async (connection) => {
      await connection.request('authenticate', { methodId }, z.unknown(), SIGN_IN_MS);
      memory.signedInBy = methodId;
      await connection.agent.close();
    });

  const signIn = authMethods.map(({ id, name, description, type = 'agent', args = [], env }): SignIn => {
    if (type === 'agent') return { id, name, description, run: () => authenticate(id) };
    if (type !== 'terminal') return { id, name, description };
    const terminal = {
      command: program.command,
      args: [...program.args, ...(definition.args ?? []), ...args],
      // A script finds its Node there.
      env: { ...definition.env, ...env, PATH: program.searchPath.join(path.delimiter) },
    };
    return { id, name, description, terminal };
  });
  const step = signIn.length > 0 ? 'Sign in' : 'Sign in with its own command line';
  return new AgentError(
    'sign-in',
    `${definition.name} needs a sign-in: ${reason}. ${step}, then try again.`,
    { signIn },
  );
}
