const assert = require("node:assert/strict");

/** A whole turn with a question and a confirmation, on whichever builds of the packages it is given. */
module.exports = async (
  { createSkillGraph, createSkillLibrary, defineSkill, questionsOf },
  { Command, MemorySaver },
  { z },
  { DynamicStructuredTool },
) => {
  const booked = [];
  const skill = defineSkill({
    name: "book-room",
    schema: z.object({ room: z.string() }),
    run: ({ room }) => booked.push(room),
  });
  assert.ok(skill instanceof DynamicStructuredTool);
  const graph = createSkillGraph({
    library: await createSkillLibrary({ skills: [skill] }),
    checkpointer: new MemorySaver(),
  });
  const thread = { configurable: { thread_id: "1" } };

  assert.equal(questionsOf(await graph.invoke({ messages: ["book a room"] }, thread))[0].param, "room");
  await graph.invoke(new Command({ resume: "Maple" }), thread);
  await graph.invoke(new Command({ resume: "yes" }), thread);
  assert.deepEqual(booked, ["Maple"]);
};
