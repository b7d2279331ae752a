package study

// MemoryLimit lets tests stand in for a smaller machine.
var MemoryLimit = &memoryLimit
