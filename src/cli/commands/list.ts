import { InputError } from "../../eval/input-error.js";
import { suggestion } from "../../tools/spelling.js";
import { type Subcommand, skillsOption } from "../command.js";
import { openCatalog } from "../open-project.js";
import { drawTable } from "../terminal.js";

export const list: Subcommand<{ domain?: string }> = {
  declare: (program) =>
    program
      .command("list")
      .description("show the library's skills")
      .addOption(skillsOption())
      .option("--domain <name>", "only this domain's"),

  async act(settings) {
    const { registry } = await openCatalog(settings);
    const skills = registry
      .all()
      .filter(({ domain }) => settings.domain === undefined || domain === settings.domain)
      .sort((a, b) => (a.domain ?? "").localeCompare(b.domain ?? "") || a.name.localeCompare(b.name))
      .map(({ name, description, domain, effect, version, status = "active", replacedBy, roles, parameters }) => {
        const gateway = registry.gatewayOf(name)?.name;
        return { name, description, domain, effect, version, status, replacedBy, roles, gateway, parameters };
      });
    if (settings.domain !== undefined && skills.length === 0) {
      const domains = [...new Set(registry.all().flatMap(({ domain }) => domain ?? []))];
      throw new InputError(`No skill is in the domain "${settings.domain}". ${suggestion(settings.domain, domains)}`);
    }
    const rows = skills.map(({ name, gateway, domain = "", effect, status, replacedBy, parameters, description }) => [
      gateway ? `${gateway} › ${name}` : name,
      domain,
      effect,
      replacedBy ? `${status} → ${replacedBy}` : status,
      Object.keys(parameters.properties ?? {})
        .map((param) => (parameters.required?.includes(param) ? param : `${param}?`))
        .join(", "),
      description,
    ]);
    const head = ["Skill", "Domain", "Effect", "Status", "Parameters", "Description"];
    return { json: { skills }, text: () => drawTable({ title: `${skills.length} skills`, head, rows }) || "0 skills" };
  },
};
