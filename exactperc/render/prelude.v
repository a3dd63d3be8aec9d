(* Vectors of rationals, and why each kind of certificate proves what it claims. *)
From Coq Require Import QArith Lqa List Bool.
Import ListNotations.
Open Scope Q_scope.

(* Addition that keeps a shared denominator, so that long sums stay short. *)
Definition plus (a b : Q) : Q :=
  if Pos.eqb (Qden a) (Qden b) then Qmake (Qnum a + Qnum b) (Qden a) else a + b.

Lemma plus_ok a b : plus a b == a + b.
Proof.
  unfold plus. destruct (Pos.eqb_spec (Qden a) (Qden b)) as [E|]; [|reflexivity].
  unfold Qeq, Qplus; simpl. rewrite <- E, Pos2Z.inj_mul. ring.
Qed.

Definition vector := list Q.
Fixpoint dot (a b : vector) : Q :=
  match a, b with x :: a, y :: b => plus (x * y) (dot a b) | _, _ => 0 end.
Fixpoint add (a b : vector) : vector :=
  match a, b with x :: a, y :: b => plus x y :: add a b | [], _ => b | _, [] => a end.
Definition scale (c : Q) : vector -> vector := map (Qmult c).
Definition sub a b := add a (scale (-1) b).
Definition same a b := forallb (Qeq_bool 0) (sub a b).
Definition less a b := negb (Qle_bool b a).

(* A row is a point and whether its label is +1. Weights name rows, counting from 1. *)
Definition row := (vector * bool)%type.
Definition x (r : row) : vector := fst r.
(* A plane lists b first and then w, so that [dot] meets the odd denominator last. *)
Definition z (bias : Q) (r : row) := scale (if snd r then 1 else -1) (bias :: x r).
Opaque z. (* to [simpl] only *)
Definition weights := list (N * Q).
Definition at_row (data : list row) (n : N) := nth (N.to_nat n - 1) data ([], true).
Definition positive_on (data : list row) (ms : weights) :=
  forallb (fun m => Nat.ltb (N.to_nat (fst m) - 1) (length data) && less 0 (snd m)) ms.
Definition total (ms : weights) := fold_right (fun m => plus (snd m)) 0 ms.
Definition mix (f : row -> vector) data (ms : weights) :=
  fold_right (fun m => add (scale (snd m) (f (at_row data (fst m))))) [] ms.

(* The score y(w.x + b) is positive, or it is 0 and a tie is no mistake for that label. *)
Definition correct (tie_ok : bool -> bool) bias theta (r : row) :=
  if tie_ok (snd r) then Qle_bool 0 (dot theta (z bias r)) else less 0 (dot theta (z bias r)).
Definition separates tie_ok bias data theta := forallb (correct tie_ok bias theta) data = true.
(* Then [mix x data ms] is a point of this class's hull, and every point of it has that form. *)
Definition convex data (label : bool) ms :=
  positive_on data ms && forallb (fun m => eqb (snd (at_row data (fst m))) label) ms
  && Qeq_bool (total ms) 1.

Lemma less_ok a b : less a b = true -> a < b.
Proof.
  unfold less. rewrite negb_true_iff, <- not_true_iff_false, Qle_bool_iff. apply Qnot_le_lt.
Qed.

Ltac facts := repeat match goal with
  | H : _ && _ = true |- _ => apply andb_prop in H; destruct H
  | H : Qle_bool _ _ = true |- _ => apply Qle_bool_iff in H
  | H : Qeq_bool _ _ = true |- _ => apply Qeq_bool_iff in H
  | H : less _ _ = true |- _ => apply less_ok in H
  end.

Lemma dot_nil t : dot t [] == 0.
Proof. destruct t; reflexivity. Qed.

Lemma dot_add t : forall a b, dot t (add a b) == dot t a + dot t b.
Proof. induction t; intros [|] [|]; simpl; rewrite ?plus_ok, ?IHt; ring. Qed.

Lemma dot_scale c t : forall a, dot t (scale c a) == c * dot t a.
Proof. induction t; intros [|]; simpl; rewrite ?plus_ok, ?IHt; ring. Qed.

Lemma dot_swap a : forall b, dot a b == dot b a.
Proof. induction a; intros [|]; simpl; rewrite ?plus_ok, ?IHa; ring. Qed.

Lemma dot_sub t a b : dot t (sub a b) == dot t a - dot t b.
Proof. unfold sub. rewrite dot_add, dot_scale. ring. Qed.

Lemma dot_same t a b : same a b = true -> dot t a == dot t b.
Proof.
  assert (Z : forall t v, forallb (Qeq_bool 0) v = true -> dot t v == 0).
  { intros s; induction s; intros [|] H; simpl in *; try reflexivity.
    facts. rewrite plus_ok, IHs by assumption. nra. }
  intros H. apply (Z t) in H. rewrite dot_sub in H. lra.
Qed.

Lemma two_dots a b : 2 * dot a b <= dot a a + dot b b.
Proof.
  assert (S : forall v, 0 <= dot v v) by (induction v; simpl; rewrite ?plus_ok; nra).
  generalize (S (sub a b)). rewrite dot_sub, !(dot_swap (sub a b)), !dot_sub, (dot_swap b a). lra.
Qed.

(* A bound on the named rows is a bound on their mixture. *)
Lemma mix_bound f data t c ms : positive_on data ms = true ->
  (forall m, In m ms -> In (at_row data (fst m)) data -> c <= dot t (f (at_row data (fst m)))) ->
  c * total ms <= dot t (mix f data ms).
Proof.
  induction ms as [|m ms IH]; simpl; intros P B; [rewrite dot_nil; lra|]. facts.
  rewrite plus_ok, dot_add, dot_scale.
  assert (c * total ms <= dot t (mix f data ms)) by auto.
  assert (c <= dot t (f (at_row data (fst m)))) by (apply B, nth_In, Nat.ltb_lt; auto). nra.
Qed.

Lemma farkas tie_ok bias data ms :
  positive_on data ms && same (mix (z bias) data ms) []
  && existsb (fun m => negb (tie_ok (snd (at_row data (fst m))))) ms = true ->
  forall theta, ~ separates tie_ok bias data theta.
Proof.
  intros H theta S. apply andb_prop in H as [H E]. apply andb_prop in H as [P Z].
  apply (dot_same theta) in Z. rewrite dot_nil in Z.
  unfold separates in S. rewrite forallb_forall in S. unfold correct in S.
  assert (W : forall r, In r data -> 0 <= dot theta (z bias r)).
  { intros r I. apply S in I. destruct (tie_ok (snd r)); facts; lra. }
  enough (0 < dot theta (mix (z bias) data ms)) by lra. clear Z.
  induction ms as [|m ms IH]; simpl in *; [discriminate|]. facts. rewrite dot_add, dot_scale.
  assert (I : In (at_row data (fst m)) data) by (apply nth_In, Nat.ltb_lt; auto).
  assert (0 * total ms <= dot theta (mix (z bias) data ms)) by (apply mix_bound; auto).
  generalize (W _ I). apply S in I. destruct (tie_ok _); simpl in E; facts; [|nra].
  assert (0 < dot theta (mix (z bias) data ms)) by auto. nra.
Qed.

Definition clears bias data v := forallb (fun r => Qle_bool 1 (dot v (z bias r))) data.

Lemma shortest bias data u ms :
  positive_on data ms && same u (mix (z bias) data ms) && Qeq_bool (total ms) (dot u u) = true ->
  forall v, clears bias data v = true -> dot u u <= dot v v.
Proof.
  intros H v C. facts. unfold clears in C. rewrite forallb_forall in C.
  assert (B : 1 * total ms <= dot v (mix (z bias) data ms)).
  { apply mix_bound; auto. intros. apply Qle_bool_iff; auto. }
  rewrite <- (dot_same v u) in B by assumption. generalize (two_dots v u). lra.
Qed.

Definition holds data (label : bool) w c :=
  forallb (fun r => if eqb (snd r) label then Qle_bool c (dot w (x r)) else true) data.

Lemma hull_bound data label w c ms :
  holds data label w c = true -> convex data label ms = true -> c <= dot w (mix x data ms).
Proof.
  unfold holds, convex. intros H C. apply andb_prop in C as [C T]. apply andb_prop in C as [P L].
  rewrite forallb_forall in H, L. facts.
  enough (c * total ms <= dot w (mix x data ms)) by nra.
  apply mix_bound; auto. intros m M I. apply H in I. rewrite L in I by assumption. facts. auto.
Qed.

Lemma no_closer data w high low :
  holds data true w high && holds data false (scale (-1) w) low
  && Qle_bool (dot w w) (high + low) = true ->
  forall a b, convex data true a = true -> convex data false b = true ->
  let gap := sub (mix x data a) (mix x data b) in dot w w <= dot gap gap.
Proof.
  intros H a b A B gap. facts.
  eapply hull_bound in A, B; eauto. rewrite dot_swap, dot_scale, dot_swap in B.
  generalize (two_dots w gap). unfold gap at 1. rewrite dot_sub. lra.
Qed.

(* Closes a goal [_ = true]. Coq's kernel does the arithmetic at Qed. *)
Ltac calculate := vm_cast_no_check (eq_refl true).
