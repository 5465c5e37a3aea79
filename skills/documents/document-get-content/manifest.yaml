# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: document-get-content
description: Reads one document.
when_to_use: The user wants to open a document whose id is known.
when_not_to_use: To look for a document by topic.
domain: documents
effect: read
examples:
  - open the document
  - read me the page
  - what does the doc say
  - show its full text
  - display the wiki article
  - 打开文档的内容
  - 读一下这篇文档
  - 文档里写了什么
  - 查看全文
  - 把这页内容给我看看
params:
  - name: document
    type: string
    required: true
    description: The document's id
    pattern: ^D-\d+$
    question: { en: Which document? Give its id., zh: 哪篇文档？请提供编号。 }
