import type { Command } from "commander";
import type { WebOptions } from "../web/start";
import { portNumber, workspaceOf } from "./options";
import { answer } from "./output";

const DEFAULT_PORT = 4747;

async function serve(command: Command, isDemo: boolean): Promise<void> {
  const options = command.optsWithGlobals<WebOptions & { open: boolean }>();
  // Loaded here, so that the other commands start without them.
  const [{ createServices }, { startWeb }, { createDemo }] = await Promise.all([
    import("../services/services"),
    import("../web/start"),
    import("../demo/demo"),
  ]);
  const services = createServices(isDemo ? createDemo() : workspaceOf(command), isDemo);
  const url = await startWeb(services, { port: options.port, token: options.token === true });
  if (isDemo) await services.openDemo();
  const sample = isDemo ? ["This is a throwaway sample. Your own memory is not read."] : [];
  answer(
    command,
    () => ({ url }),
    () => [`Dreamproof is at ${url.href.replace(/\/$/, "")}`, ...sample, "Press Ctrl+C to stop."],
  );
  // With no browser to open, the printed address serves. A token would show in the list of processes.
  if (options.open && !options.token)
    await import("open")
      .then(({ default: open }) => open(url.href))
      .then(
        (child) => child.on("error", () => {}),
        () => {},
      );
}

export function addServeCommands(program: Command): void {
  program
    .option("--port <n>", "the dashboard's port", portNumber, DEFAULT_PORT)
    .option("--no-open", "do not open a browser")
    .option("--token", "require a secret in the address, for a machine that others share")
    .allowExcessArguments()
    .action((_: unknown, command: Command) => {
      if (command.args[0]) command.error(`unknown command '${command.args[0]}'`);
      return serve(command, false);
    });

  program
    .command("demo")
    .description("serve the dashboard on a throwaway sample project")
    .action((_: unknown, command: Command) => serve(command, true));
}
