package mistakes

func NoReason() {} //idemlint:accept unguarded // want "needs a rule and a reason"

func NoSuchRule() {} //idemlint:accept ungarded a typo // want "unknown rule"

func NoSuchVerb() {} //idemlint:ignore // want "is none of accept"

func NoEntryKind() {} //idemlint:entry // want "idemlint:entry"

func NoSuchEntry() {} //idemlint:entry listener // want "listener"

func NoSuchEffect() {} //idemlint:effect magic // want "magic"

func NoSuchOption() {} //idemlint:effect payment once // want "is none of converges"

func BadLifetime() {} //idemlint:effect payment lifetime=soon // want "soon"

func BadAnswer() {} //idemlint:guard absent // want "takes only the word present"

func NoSuchFact() {} //idemlint:idempotent table=inbox // want "is none of key, storage and lifetime"

var NoFunction int //idemlint:harmless // want "matches nothing"

func WellFormed() {} //idemlint:harmless // a remark
