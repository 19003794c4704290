package config

// RuleNames lets a test that may import package rules see the list.
var RuleNames = ruleNames
