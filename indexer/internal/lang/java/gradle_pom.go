package java

import (
	"fmt"
	"strings"
)

// pom puts the build in the form that Maven's resolver reads. The number tells it from the job's
// others, and the platform, "android" or "jvm", chooses the part of a multiplatform library.
func (g *gradleBuild) pom(number int, platform string) []byte {
	var exclusions string
	if g.locked {
		exclusions = "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"
	}
	return fmt.Appendf(nil, `<project><modelVersion>4.0.0</modelVersion>
<groupId>cg.gradle</groupId><artifactId>project%d</artifactId><version>0</version>
<properties><cg.platform>%s</cg.platform></properties>
<dependencyManagement><dependencies>
%s</dependencies></dependencyManagement>
<dependencies>
%s</dependencies></project>
`, number, platform, asDependencies(g.boms, "<type>pom</type><scope>import</scope>"), asDependencies(g.libraries, exclusions))
}

func asDependencies(all []coordinates, more string) string {
	var xml strings.Builder
	for _, c := range all {
		if !c.isFixed() {
			continue
		}
		fmt.Fprintf(&xml, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>", c.group, c.name)
		if c.version != "" {
			fmt.Fprintf(&xml, "<version>%s</version>", c.version)
		}
		if c.classifier != "" {
			fmt.Fprintf(&xml, "<classifier>%s</classifier>", c.classifier)
		}
		xml.WriteString(more + "</dependency>\n")
	}
	return xml.String()
}

// isFixed reports whether coordinates mean the same artifact every day, with no
// variable or range in them. Such ones need no escape in XML.
func (c coordinates) isFixed() bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+"
	return c.group != "" && c.name != "" && strings.Trim(c.group+c.name+c.version+c.classifier, plain) == "" &&
		!strings.HasSuffix(c.version, "+") && !strings.HasPrefix(c.version, "latest.")
}
