openapi: 3.1.0
info:
  title: Notes
  version: 1.0.0
servers:
  - url: https://api.example.com
paths:
  /notes/{id}:
    get:
      operationId: getNote
      summary: Returns the text of one note.
      parameters:
        - name: id
          in: path
          required: true
          description: The note's id.
          schema: { type: string }
      responses:
        "200":
          description: The note.
