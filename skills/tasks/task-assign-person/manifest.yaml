# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-assign-person
description: Assigns a task to a person.
when_to_use: The user hands a task to someone.
when_not_to_use: To ask who has a task.
domain: tasks
effect: write
examples:
  - give the task to her
  - assign the ticket to a colleague
  - hand this over to him
  - let someone else take it over
  - reassign it and change the owner
  - 把任务分配给她
  - 指派给同事
  - 这个任务转交给他
  - 换个人来负责
  - 让他接手这件事
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
  - name: person
    type: string
    required: true
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
