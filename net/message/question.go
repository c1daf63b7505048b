package message

// QuestionID is how a server knows one of its questions.
type QuestionID struct{ Kind, Context uint32 }

func questionID(c *coder, m *QuestionID) {
	u32(c, &m.Kind)
	u32(c, &m.Context)
}

// Question asks for a yes or a no, within 30 s.
type Question struct {
	ID   QuestionID
	Text string
}

// The kinds of question whose Text is only the name of who asks.
const OathQuestion, FellowshipQuestion = 1, 4

// Words returns the whole question.
func (m *Question) Words() string {
	switch m.ID.Kind {
	case OathQuestion:
		return m.Text + " wishes to swear allegiance to you. Do you accept?"
	case FellowshipQuestion:
		return m.Text + " invites you to a fellowship. Do you join?"
	}
	return m.Text
}

func (m *Question) layout(c *coder) {
	questionID(c, &m.ID)
	text(c, &m.Text)
}

// QuestionWithdrawn says that it is too late to answer.
type QuestionWithdrawn struct{ ID QuestionID }

func (m *QuestionWithdrawn) layout(c *coder) { questionID(c, &m.ID) }

// Answer answers a Question.
type Answer struct {
	ID  QuestionID
	Yes bool
}

func (m *Answer) layout(c *coder) {
	questionID(c, &m.ID)
	flag(c, &m.Yes)
}
