package source

const (
	// maxSteps bounds the work of one reading, which keeps its time linear.
	maxSteps = 20_000_000
	// stepsPerLine is what a pin may spend before it draws on its file's steps.
	stepsPerLine = 30_000
	// unitsPerStep is how many tokens or characters can be skipped for the cost of one step.
	unitsPerStep = 8
)

// A budget limits an amount of work, counted in steps.
type budget struct {
	left    int
	reserve *budget // pays once left is used up; it may be nil
}

func (b *budget) spend(steps int) {
	b.left -= steps
	if b.left < 0 && b.reserve != nil {
		b.reserve.spend(min(steps, -b.left))
	}
}

func (b *budget) isSpent() bool { return b.left < 0 && (b.reserve == nil || b.reserve.isSpent()) }
