# yaml-language-server: $schema=../../../../schemas/manifest.schema.json
name: convert-temperature
description: Converts a temperature from Celsius to Fahrenheit.
when_to_use: The user gives a temperature in Celsius.
when_not_to_use: For a weather forecast.
input: One temperature.
output: The temperature in Fahrenheit.
effect: read
examples: [what is 20 degrees in Fahrenheit, 20 摄氏度是多少华氏度]
params:
  - { name: celsius, type: number, required: true, description: Degrees Celsius }
