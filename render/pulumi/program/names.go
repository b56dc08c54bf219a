package program

import (
	"strings"

	"azwiz/render"
	"azwiz/render/internal/naming"
	"azwiz/render/pulumi/sdk"
)

// reserved holds, without case or underscores, the keywords of the seven
// languages and the names that the printers themselves use.
const reserved = `abstract and any arguments as assert async await base bool boolean break byte case catch chan char
checked class const continue debugger decimal def default defer del delegate delete do double elif else enum
error eval event except explicit export exports extends extern fallthrough false final finally fixed float for
foreach from fun func function global go goto if implements implicit import in instanceof int interface internal
is lambda let lock long map module namespace native new nil nonlocal not null object operator or out override
package params pass private protected public raise range readonly ref require return sbyte sealed select short
sizeof stackalloc static strictfp string struct super switch synchronized this throw throws transient true try
type typealias typeof uint ulong unchecked undefined unsafe ushort using val var virtual void volatile when
while with yield
args azure azurenative azureprovider cfg client clientconfig com config ctx err id main opts provider pulumi str strings v values`

// newScope also keeps clear of the names in the job's expressions, which a declaration would shadow.
func newScope(job *render.Job, pkg *sdk.Package) naming.Scope {
	scope := naming.Scope{}.Reserve(strings.Fields(reserved)...).Reserve(job.NamesInExpressions()...)
	for module := range pkg.Namespaces {
		scope.Reserve(module)
	}
	// Kotlin makes a function of each class.
	for _, class := range pkg.Classes {
		scope.Reserve(class.Name.Base())
	}
	return scope
}
