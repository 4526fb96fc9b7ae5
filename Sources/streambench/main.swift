import Foundation

let tool: Tool = Tool(
    version: "0.1.0",
    commands: [.inspect, .cat, .decode, .split, .compare, .cores, .dumps, .memory, .scaling, .generate],
    hiddenCommands: [.measure])
exit(tool.run(Array(CommandLine.arguments.dropFirst())))
