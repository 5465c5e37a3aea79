# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: document-append-text
description: Appends text to the end of a document.
when_to_use: The user adds a paragraph to an existing page.
when_not_to_use: To create a page, or to comment on a task.
domain: documents
effect: write
examples:
  - add a line to the document
  - append a paragraph
  - put this at the end of the page
  - extend the doc with another section
  - update the wiki page with one more sentence
  - 在文档末尾追加一段
  - 给文档补充一句
  - 往这页里加点内容
  - 在文档后面续写
  - 把这段话添加到文档里
params:
  - name: document
    type: string
    required: true
    description: The document's id
    pattern: ^D-\d+$
    question: { en: Which document? Give its id., zh: 哪篇文档？请提供编号。 }
  - name: text
    type: string
    required: true
    description: The text
    min_length: 1
    question: { en: What should it say?, zh: 内容是什么？ }
