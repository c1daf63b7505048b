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
