package planning

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/varying"
)

// mostListed is how many things of one kind a message names before it counts the rest.
const mostListed = 3

// refuse returns the messages for a table that would be wrong, each with its remedies.
func (c *planner) refuse(t *Plan, subject *reach.Subject) (problems config.Problems) {
	for _, listed := range t.Settings.UnaffectedBy {
		if err := c.checkIsDeclared(t.Config, listed); err != nil {
			problems.Addf(listed.At, "table %s: %v", t.Name, err)
		}
	}
	if problems != nil {
		return problems
	}

	var late []reach.LateVariable
	for _, r := range c.finder.Of(subject) {
		for _, variable := range c.finder.Late(r) {
			isSame := func(other reach.LateVariable) bool { return other.Name == variable.Name }
			if !slices.ContainsFunc(late, isSame) && !c.finder.IsUnaffected(subject, variable.Name) {
				late = append(late, variable)
			}
		}
	}
	if late != nil {
		problems.Addf(t.Settings.At, "%s", c.explainLate(t, late))
	}
	if differences := c.judge.Of(subject); differences != nil && !t.Settings.HasBuild {
		message := c.explainDifferences(t, differences)
		if late != nil {
			message += "\nIf you need both lines of unaffected_by, put all their names in one."
		}
		problems.Addf(t.Settings.At, "%s", message)
	}
	return problems
}

// checkIsDeclared refuses a name in unaffected_by that no build has.
func (c *planner) checkIsDeclared(cfg *config.Config, listed config.Func) error {
	name, ok := c.finder.Named(cfg, &listed)
	if !ok {
		return fmt.Errorf("unaffected_by has %q, whose package cannot be found; spell it as you would a solver",
			listed.Prefix+listed.Name)
	}
	contents := c.InEveryBuild(name.In)
	if contents.Lookup(name.Ident) != nil || c.finder.TableBehind(name) != nil {
		return nil
	}
	var known []string
	for _, d := range contents.All {
		known = append(known, d.Ident)
	}
	return fmt.Errorf("unaffected_by has %q, which package %s does not declare; %s",
		listed.Prefix+listed.Name, name.In.ImportPath, suggest.Remedy(name.Ident, known))
}

// explainDifferences is the message for a table that another build would solve otherwise.
func (c *planner) explainDifferences(t *Plan, differences []varying.Difference) string {
	var lines []string
	var names []usercode.Name
	holds := builds.Condition{}
	for _, d := range differences {
		lines = append(lines, fmt.Sprintf("%s, %s", c.spellUse(t.Output, d.Use), d.How))
		names = append(names, d.Name)
		holds = holds.AndOnce(d.Holds)
	}
	holds = holds.And(builds.Condition{Expr: t.Build}).Simplified()

	message := sentences("table "+t.Name+" uses ", "It also uses ", lines)
	message += "\nIf that makes no difference to the answers, " + t.addUnaffected(names)
	if holds.Expr != nil {
		message += fmt.Sprintf("\nIf it does, keep the table to the builds that agree with this one. "+
			"The others will not have it:\n\tbuild = %q", holds.Expr)
	}
	return message
}

// sentences puts the first few of some texts on a line each, after one of two openings.
func sentences(first, others string, texts []string) string {
	message := first + texts[0] + "."
	for _, text := range texts[1:min(len(texts), mostListed)] {
		message += "\n" + others + text + "."
	}
	if len(texts) > mostListed {
		message += fmt.Sprintf("\n%s%d more.", others, len(texts)-mostListed)
	}
	return message
}

// addUnaffected ends a sentence with the line that lifts a refusal for some names.
func (t *Plan) addUnaffected(names []usercode.Name) string {
	var quoted []string
	for _, listed := range t.Settings.UnaffectedBy {
		quoted = append(quoted, strconv.Quote(listed.Prefix+listed.Name))
	}
	step := "add:"
	if quoted != nil {
		step = "change its unaffected_by to:"
	}
	for _, name := range names {
		quoted = append(quoted, strconv.Quote(inConfig(t.Output, name)))
	}
	return step + "\n\tunaffected_by = [" + strings.Join(quoted, ", ") + "]"
}

// inConfig spells a name as a config with an output package does.
func inConfig(output *gotool.Package, name usercode.Name) string {
	if name.In == output {
		return name.Ident
	}
	return name.In.ImportPath + "." + name.Ident
}

// inMessage spells a name as the output package does.
func inMessage(output *gotool.Package, name usercode.Name) string {
	if name.In == output {
		return name.Ident
	}
	return name.String()
}

// spellUse names something with the line that uses it, or else with the one that declares it.
func (c *planner) spellUse(output *gotool.Package, use unit.Use) string {
	if use.At == nil && use.In.IsLocal() && c.Lookup(use.Name) != nil {
		use.At = c.Lookup(use.Name)[0].At
	}
	if use.At == nil {
		return inMessage(output, use.Name)
	}
	return fmt.Sprintf("%s (%s)", inMessage(output, use.Name), c.Where(use.At))
}
