# SAT to SAT, with one planted fault: awk -v fault=NAME -f faults.awk. With no fault it copies the formula.
function size(literal) { return literal < 0 ? -literal : literal }
function renamed(literal, variable) { return literal < 0 ? -variable : variable }

NR == 1 { variables = $3; clauses = $4; next }
{
    at = NR - 1; width = NF - 1; kept = ""; is_dropped = 0
    split("", seen)
    for (i = 1; i <= width; i++) seen[$i]++
    for (i = 1; i <= width; i++) {
        literal = $i; variable = size(literal); uses[variable]++

        if (fault == "wraps-from-variable-7") literal = renamed(literal, (variable - 1) % 6 + 1)
        if (fault == "wraps-from-variable-17") literal = renamed(literal, (variable - 1) % 16 + 1)
        if (fault == "reads-one-digit") literal = renamed(literal, substr(variable, 1, 1))
        if (fault == "loses-two-digit-signs" && variable > 9) literal = variable
        if (fault == "merges-highest-variable" && variable == variables && variable > 1) literal = renamed(literal, variable - 1)
        if (fault == "loses-signs") literal = variable
        if (fault == "flips-third-literal" && i == 3) literal = -literal
        if (fault == "flips-very-last-literal" && at == clauses && i == width) literal = -literal

        if (fault == "ignores-variables-from-7" && variable >= 7) is_dropped = 1
        if (fault == "ignores-variable-24" && variable == 24) is_dropped = 1
        if (fault == "drops-clauses-with-repeats" && seen[$i] > 1) is_dropped = 1
        if (fault == "drops-clauses-after-25-uses" && uses[variable] > 25) is_dropped = 1

        if (fault == "keeps-three-literals" && i > 3) continue
        if (fault == "keeps-five-literals" && i > 5) continue
        if (fault == "keeps-seven-literals" && i > 7) continue
        if (fault == "cuts-a-clause-of-six" && width == 6 && i == 6) continue
        if (fault == "keeps-4-uses" && uses[variable] > 4) continue
        if (fault == "keeps-28-uses" && uses[variable] > 28) continue
        if (fault == "cancels-opposite-literals" && (-$i) in seen) continue
        if (fault == "cancels-repeated-literals" && seen[$i] > 1) continue
        kept = kept literal " "
        signs[at] = signs[at] (literal < 0 ? "-" : "+")
    }
    if (fault == "drops-first-clause" && at == 1) is_dropped = 1
    if (fault == "drops-last-clause" && at == clauses) is_dropped = 1
    if (fault == "drops-tenth-clause" && at == 10) is_dropped = 1
    if (fault == "keeps-32-clauses" && at > 32) is_dropped = 1
    if (fault == "keeps-55-clauses" && at > 55) is_dropped = 1
    if (fault == "drops-empty-clauses" && width == 0) is_dropped = 1
    if (fault == "drops-unit-clauses" && width == 1) is_dropped = 1
    if (fault == "drops-clauses-of-six" && width == 6) is_dropped = 1
    if (fault == "drops-negative-triples" && signs[at] == "---") is_dropped = 1
    if (!is_dropped) image[++count] = kept
}
END {
    if (fault == "needs-a-clause" && clauses == 0) image[++count] = ""
    print "p cnf", variables, count + 0
    for (at = 1; at <= count; at++) print image[at] "0"
}
