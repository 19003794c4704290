package launcher

import (
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/testing/testtool"
)

// words splits at spaces. A + is a space inside a word, ? a hole and … unknown words.
func words(line string) []string {
	split := strings.Fields(line)
	for i, word := range split {
		split[i] = strings.NewReplacer("+", " ", "?", hole.Any, "…", hole.Words).Replace(word)
	}
	return split
}

var steps = map[string]Step{
	"?/env -i -uA --unset=B --unset C -u D K=v a -u E": {Clear: true, Unset: words("A B C D"), Set: words("K=v"), Argv: words("a -u E")},
	"env - a":                      {Clear: true, Argv: words("a")},
	"env -iu A -C dir -- K=v a":    {Clear: true, Unset: words("A"), Set: words("K=v"), Argv: words("a")},
	"env K=v -u J a":               {Set: words("K=v"), Argv: words("-u J a")},
	"env -S -u+K+J='a+b'+a+${X} c": {Unset: words("K"), Set: words("J=a+b"), Argv: words("a ? c")},
	"env … -u K a":                 {Unknown: true, Unset: words("K"), Argv: words("a")},
	"env …":                        {Unknown: true, Argv: words("…")},
	"env -u ? a":                   {Unknown: true, Unset: words("?"), Argv: words("a")},
	"env K=v … a":                  {Set: words("K=v ?=?"), Argv: words("a")},
	"env K=v … -p":                 {Set: words("K=v"), Argv: words("… -p")},
	"env":                          {},
	"nohup K=v a":                  {Background: true, NoTerminal: true, Argv: words("K=v a")},
	"setsid -f a":                  {Background: true, Argv: words("a")},
	"gtimeout -k 5 --signal=9 ? a": {Argv: words("a")},
	"timeout …":                    {Argv: words("…")},
	"nice -n 5 a":                  {Argv: words("a")},
	"nice -10 a":                   {Argv: words("a")},
	"ionice -c3 -p 1":              {},
	"stdbuf -oL -e 0 a":            {Argv: words("a")},
	"/usr/bin/time -f %e a":        {Argv: words("a")},
	"caffeinate -i -t 5 a":         {Argv: words("a")},
	"unbuffer -p a":                {Terminal: true, Argv: words("a")},
	"xargs -0 -P 4 -n1 a":          {Argv: words("a …")},
	"xargs -I{} a x{}":             {Argv: words("a x?")},
	"xargs --process-slot-var=K a": {Set: words("K=?"), Argv: words("a …")},
	"flock -w 5 lock a b":          {Argv: words("a b")},
	"flock lock -c a+b":            {Shell: "a b"},
	"bwrap --bind / / --unsetenv A --setenv B 1 a b":                            {Argv: words("a b"), Unset: words("A"), Set: words("B=1")},
	"bwrap --setenv A 1 --clearenv --setenv B 1 --setenv C 1 --unsetenv C -- a": {Argv: words("a"), Clear: true, Unset: words("C"), Set: words("B=1")},
	"flock -n 9":                          {},
	"script -q /dev/null a -c b":          {Terminal: true, Argv: words("a -c b")},
	"script -q -t 0 log a":                {Terminal: true, Argv: words("a")},
	"script -qefc a+b /dev/null":          {Terminal: true, Shell: "a b"},
	"script -q log -c a":                  {Terminal: true, Shell: "a"},
	"env --ignore-env --uns K a":          {Clear: true, Unset: words("K"), Argv: words("a")},
	"timeout --sig KILL 5 a":              {Argv: words("a")},
	"taskset -c 0 a":                      {Argv: words("a")},
	"find . -name x -exec a x{} ; -print": {Argv: words("a x?")},
	"find . -delete":                      {},
	"tmux -c a+b":                         {Shell: "a b"},
	`C:\Windows\cmd.exe /d /C a+-p`:       {Argv: words("a -p")},

	"screen -dmS s a":                                {Background: true, Terminal: true, Session: &Session{"screen", "s", true}, Argv: words("a")},
	"screen -dR s a":                                 {Terminal: true, Session: &Session{"screen", "s", true}, Argv: words("a")},
	"screen -S s -X screen -t w a":                   {Crosses: screenBoundary, Background: true, Terminal: true, Session: &Session{"screen", "s", false}, Argv: words("a")},
	`screen -S s -p 0 -X stuff a\n`:                  {Crosses: screenBoundary, Background: true, Terminal: true, Session: &Session{"screen", "s", false}, Shell: "a\n"},
	"screen -S s -X setenv K v":                      {Session: &Session{"screen", "s", false}, Set: words("K=v")},
	"screen -S s -X quit":                            {},
	"screen -r s":                                    {},
	"screen -ls s":                                   {},
	"zellij -s s run -n x -- a":                      {Crosses: zellijBoundary, Background: true, Terminal: true, Session: &Session{"zellij", "s", false}, Argv: words("a")},
	"zellij attach -b s":                             {Session: &Session{"zellij", "s", true}},
	"zellij action new-pane":                         {},
	"kitten @ launch --type tab --env A --env B=1 a": {Crosses: kittyBoundary, Background: true, Terminal: true, Unset: words("A"), Set: words("B=1"), Argv: words("a")},
	"wezterm cli spawn --cwd d -- a":                 {Background: true, Terminal: true, Argv: words("a")},

	"sudo -u bob K=v a":               {Crosses: sudoBoundary, Keep: []string{}, Set: words("K=v"), Argv: words("a")},
	"sudo -Eb a":                      {Background: true, Argv: words("a")},
	"sudo --preserve-env=A,B a":       {Crosses: sudoBoundary, Keep: words("A B"), Argv: words("a")},
	"sudo --preserve-env a":           {Argv: words("a")},
	"doas -u bob a":                   {Crosses: doasBoundary, Argv: words("a")},
	"su bob -c a":                     {Shell: "a"},
	"su - bob -w K -c a":              {Crosses: suBoundary, Keep: words("K"), Shell: "a"},
	"runuser -u bob -- a -l":          {Argv: words("a -l")},
	"setpriv --reuid 1 --reset-env a": {Crosses: setprivBoundary, Argv: words("a")},
	"ssh -p 2 -o SendEnv=K h -t a b":  {Crosses: sshBoundary, Terminal: true, Keep: words("K"), Shell: "a b"},
	"ssh -N h":                        {},
	"docker run --rm -it --name n -e A -e B=1 --env=C=2 image a": {Crosses: dockerBoundary, NewContainer: true, Terminal: true, Keep: words("A"), Set: words("B=1 C=2"), Argv: words("a")},
	"podman run -d --env-file f --entrypoint a image b":          {Crosses: podmanBoundary, NewContainer: true, Background: true, EnvFiles: words("f"), Argv: words("a b")},
	"docker compose -f f exec … box a":                           {Crosses: dockerBoundary, Composed: true, Unknown: true, Argv: words("a")},
	"docker run -e ? image --flag":                               {Crosses: dockerBoundary, NewContainer: true, Unknown: true, Image: "image", Args: words("--flag")},
	"docker ps":                                                  {},
	"kubectl -n x exec -i pod -c box -- a -n":                    {Crosses: kubectlBoundary, Argv: words("a -n")},
	"kubectl get pods":                                           {},
	"systemd-run --user --setenv=A -E B=1 -p Environment=C=2 a":  {Crosses: systemdBoundary, Background: true, Keep: words("A"), Set: words("C=2 B=1"), Argv: words("a")},
	"systemd-run --scope -p X=1 a":                               {Argv: words("a")},

	"bash -lc a+b zero one":                   {Shell: "a b", Args: words("zero one")},
	"bash --norc -euo pipefail -c a":          {Shell: "a"},
	"sh -c -e -- a":                           {Shell: "a"},
	"sh -c …":                                 {Shell: hole.Any, Args: words("…")},
	"zsh -x a.sh -c":                          {Script: "a.sh", Args: words("-c")},
	"bash -n a.sh":                            {},
	"dash":                                    {ReadsInput: true},
	"bash -s -- a":                            {ReadsInput: true, Args: words("a")},
	"python3.12 -u -X dev a.py -m":            {Script: "a.py", Args: words("-m")},
	"python -um a.b -c":                       {Module: "a.b", Args: words("-c")},
	"python3 -c a b":                          {},
	"python3 - a":                             {},
	"node -r x --import y a.js b":             {Script: "a.js", Args: words("b")},
	"node -e a":                               {},
	"tsx watch a.ts":                          {Script: "a.ts"},
	"ts-node -P x.json a.ts":                  {Script: "a.ts"},
	"bun run --hot a.ts":                      {Script: "a.ts"},
	"bun install":                             {},
	"bun x a":                                 {Argv: words("a")},
	"deno run -A --allow-net ?":               {Script: hole.Any},
	"npx -y @scope/a@latest -p":               {Argv: words("@scope/a -p")},
	"pnpm dlx @scope/a":                       {Argv: words("@scope/a")},
	"uvx --from x a@1":                        {Argv: words("a")},
	"uv run --with x python a.py":             {Argv: words("python a.py")},
	"uv run -m a b":                           {Module: "a", Args: words("b")},
	"uv --directory d run --link-mode copy a": {Argv: words("a")},
	"uv tool run a@1":                         {Argv: words("a")},
	"uv sync":                                 {},
	"pnpm -C d exec -c a+b":                   {Shell: "a b"},
	"npm install":                             {},
	"conda run -n x a":                        {Argv: words("a")},
	"pm2 start a.js --name n -- b":            {Background: true, Argv: words("a.js b")},
	"poetry run a":                            {Argv: words("a")},
	"direnv exec . a":                         {Set: words("?=?"), Argv: words("a")},
	"mise exec node@20 -- a --flag b":         {Set: words("?=?"), Argv: words("a --flag b")},
}

func TestUnwrap(t *testing.T) {
	for line, want := range steps {
		if got, ok := Unwrap(words(line)); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", line, ok, got, want)
		}
	}
	for _, line := range []string{"", "claude -p", "?env a", "env? a", "? a", "python-config"} {
		if got, ok := Unwrap(words(line)); ok {
			t.Errorf("%q is taken for a wrapper: %+v", line, got)
		}
	}
}

func TestSplitStringAgreesWithEnv(t *testing.T) {
	program := testtool.Need(t, "env")
	for _, text := range []string{`a  b`, `'a b'c "d e" ''`, `a\_b "c\_d"`, `'a\'b\n' "\"\t\$"`, `a#b #c`, `a\cb`} {
		out, err := exec.Command(program, "-S", `printf %s| `+text).Output()
		if got := strings.Join(splitString(text), "|") + "|"; err != nil || got != string(out) {
			t.Errorf("%s: got %q, and env gives %q, %v", text, got, out, err)
		}
	}
}

func FuzzUnwrap(f *testing.F) {
	for line := range steps {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		argv := words(line)
		step, _ := Unwrap(argv)
		if !slices.Equal(argv, words(line)) {
			t.Errorf("the arguments were changed to %q", argv)
		}
		starts := []bool{step.Argv != nil, step.Shell != "", step.Script != "", step.Module != "", step.Image != "", step.ReadsInput}
		if first := slices.Index(starts, true); slices.Contains(starts[first+1:], true) {
			t.Errorf("more than one thing is started: %+v", step)
		}
	})
}
