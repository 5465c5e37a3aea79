# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: people-record-absence
description: Records a person's time off.
when_to_use: The user books leave or reports someone sick.
when_not_to_use: To see who is away.
domain: people
effect: write
examples:
  - put her down for vacation on Monday
  - he called in sick
  - book time off
  - log annual leave for next week
  - she is taking a day off
  - 帮他登记明天请假
  - 她生病了，记一天病假
  - 申请休年假
  - 他下周要休假，记一下
  - 录入调休
params:
  - name: person
    type: string
    required: true
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
  - name: day
    type: date
    required: true
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
  - name: lastDay
    type: date
    required: false
    description: The last day off, if more than one
    question: { en: Until which day?, zh: 请假到哪天？ }
