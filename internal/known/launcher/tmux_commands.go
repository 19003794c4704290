package launcher

import "strings"

// tmuxAliases gives each tmux command's alias, if it has one.
var tmuxAliases = map[string]string{
	"attach-session":       "attach",
	"bind-key":             "bind",
	"break-pane":           "breakp",
	"capture-pane":         "capturep",
	"choose-buffer":        "",
	"choose-client":        "",
	"choose-tree":          "",
	"clear-history":        "clearhist",
	"clear-prompt-history": "clearphist",
	"clock-mode":           "",
	"command-prompt":       "",
	"confirm-before":       "confirm",
	"copy-mode":            "",
	"customize-mode":       "",
	"delete-buffer":        "deleteb",
	"detach-client":        "detach",
	"display-menu":         "menu",
	"display-message":      "display",
	"display-popup":        "popup",
	"display-panes":        "displayp",
	"find-window":          "findw",
	"has-session":          "has",
	"if-shell":             "if",
	"join-pane":            "joinp",
	"kill-pane":            "killp",
	"kill-server":          "",
	"kill-session":         "",
	"kill-window":          "killw",
	"last-pane":            "lastp",
	"last-window":          "last",
	"link-window":          "linkw",
	"list-buffers":         "lsb",
	"list-clients":         "lsc",
	"list-commands":        "lscm",
	"list-keys":            "lsk",
	"list-panes":           "lsp",
	"list-sessions":        "ls",
	"list-windows":         "lsw",
	"load-buffer":          "loadb",
	"lock-client":          "lockc",
	"lock-server":          "lock",
	"lock-session":         "locks",
	"move-pane":            "movep",
	"move-window":          "movew",
	"new-session":          "new",
	"new-window":           "neww",
	"next-layout":          "nextl",
	"next-window":          "next",
	"paste-buffer":         "pasteb",
	"pipe-pane":            "pipep",
	"previous-layout":      "prevl",
	"previous-window":      "prev",
	"refresh-client":       "refresh",
	"rename-session":       "rename",
	"rename-window":        "renamew",
	"resize-pane":          "resizep",
	"resize-window":        "resizew",
	"respawn-pane":         "respawnp",
	"respawn-window":       "respawnw",
	"rotate-window":        "rotatew",
	"run-shell":            "run",
	"save-buffer":          "saveb",
	"select-layout":        "selectl",
	"select-pane":          "selectp",
	"select-window":        "selectw",
	"send-keys":            "send",
	"send-prefix":          "",
	"server-access":        "",
	"set-buffer":           "setb",
	"set-environment":      "setenv",
	"set-hook":             "",
	"set-option":           "set",
	"set-window-option":    "setw",
	"show-buffer":          "showb",
	"show-environment":     "showenv",
	"show-hooks":           "",
	"show-messages":        "showmsgs",
	"show-options":         "show",
	"show-prompt-history":  "showphist",
	"show-window-options":  "showw",
	"source-file":          "source",
	"split-window":         "splitw",
	"start-server":         "start",
	"suspend-client":       "suspendc",
	"swap-pane":            "swapp",
	"swap-window":          "swapw",
	"switch-client":        "switchc",
	"unbind-key":           "unbind",
	"unlink-window":        "unlinkw",
	"wait-for":             "wait",
}

// tmuxValued gives the flags that take a value, for the commands where that is more than -t.
var tmuxValued = map[string]string{
	"attach-session":  "cft",
	"display-message": "cdFt",
	"display-popup":   "bcdehSsTtwxy",
	"load-buffer":     "bt",
	"new-session":     "ceFfnstxy",
	"new-window":      "ceFnt",
	"paste-buffer":    "bst",
	"respawn-pane":    "cet",
	"respawn-window":  "cet",
	"run-shell":       "cdt",
	"send-keys":       "cNt",
	"set-buffer":      "bnt",
	"split-window":    "ceFlpt",
}

// tmuxName resolves a name, an alias or a unique prefix. It gives "" for any other word.
func tmuxName(word string) string {
	if _, ok := tmuxAliases[word]; ok {
		return word
	}
	match, matches := "", 0
	for name, alias := range tmuxAliases {
		if alias == word && alias != "" {
			return name
		}
		if strings.HasPrefix(name, word) {
			match, matches = name, matches+1
		}
	}
	if matches != 1 {
		return ""
	}
	return match
}
