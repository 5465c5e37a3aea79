/** Loads an optional peer, and names the package to install if it is absent. */
export async function importOptional<Module>(
  name: string,
  neededBy: string,
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if (!/MODULE_NOT_FOUND$/.test((cause as NodeJS.ErrnoException).code ?? "")) throw cause;
    throw new Error(`${neededBy} needs the package ${name}. Install it with: npm install ${name}`, { cause });
  }
}
